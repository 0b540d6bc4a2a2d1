import QtQuick
import QtQuick.Layouts
import Rowsmith

Rectangle {
    id: panel

    color: Theme.surface
    Accessible.role: Accessible.Pane
    Accessible.name: "Inspector: " + inspector.kind + ", " + inspector.title

    InspectorModel {
        id: inspector

        objectName: "inspector"
        session: Session
        onTurned: scroll.contentY = 0
    }
    RowLayout {
        id: header

        x: Theme.padding
        width: parent.width - 2 * x
        height: 56
        spacing: 10

        Rectangle {
            implicitWidth: 32
            implicitHeight: 32
            radius: 8
            color: Theme.accentSoft

            Icon {
                anchors.centerIn: parent
                name: inspector.icon
                color: Theme.accent
            }
        }
        ColumnLayout {
            spacing: 0

            PlainText {
                Layout.fillWidth: true
                text: inspector.title
                font: Theme.titleFont
            }
            PlainText {
                Layout.fillWidth: true
                text: inspector.kind
                color: Theme.mutedText
                font: Theme.smallFont
            }
        }
    }
    Divider {
        id: rule

        anchors.top: header.bottom
        width: parent.width
    }
    ScrollPane {
        id: scroll

        anchors.top: rule.bottom
        anchors.bottom: parent.bottom
        width: parent.width

        FormView {
            Layout.fillWidth: true
            form: inspector.form
            labelWidth: Math.round(panel.width / 3)
        }
    }
}
