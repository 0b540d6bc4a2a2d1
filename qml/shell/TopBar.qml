pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Controls.Basic
import QtQuick.Layouts
import Rowsmith

Rectangle {
    implicitHeight: 40
    color: Theme.window

    PlainText {
        anchors.centerIn: parent
        width: Math.min(implicitWidth, parent.width / 5)
        visible: Session.document.open
        text: Session.files.name + (Session.document.modified ? "  •  not saved" : "")
        color: Theme.mutedText
    }
    RowLayout {
        anchors.fill: parent
        anchors.leftMargin: Theme.padding
        anchors.rightMargin: Theme.gap
        spacing: 2

        Icon {
            Layout.rightMargin: 6
            name: "logo"
            color: "transparent"
            size: 22
        }
        MainMenus {}
        Item {
            Layout.fillWidth: true
        }
        Repeater {
            model: Session.document.open ? [Commands.undo, Commands.redo, Commands.find, Commands.save, Commands.exportDesign, Commands.panel, Commands.inspector] : []

            IconButton {
                required property Action modelData

                objectName: modelData.icon.name + "Button"
                action: modelData
                ink: Theme.text
            }
        }
        IconButton {
            action: Commands.theme
        }
    }
}
