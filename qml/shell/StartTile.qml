import QtQuick
import QtQuick.Controls.Basic
import QtQuick.Layouts
import Rowsmith

// A large button of the start page.
AbstractButton {
    id: tile

    property string summary
    property bool main: false

    Layout.fillWidth: true
    Layout.fillHeight: true
    Layout.preferredWidth: 1
    implicitHeight: implicitContentHeight + 2 * padding
    padding: 16
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    Accessible.role: Accessible.Button
    Accessible.name: text
    Accessible.description: summary
    Keys.onReturnPressed: clicked()

    contentItem: ColumnLayout {
        spacing: 6

        RowLayout {
            spacing: 10

            Rectangle {
                implicitWidth: 32
                implicitHeight: 32
                radius: 8
                color: tile.main ? Theme.accent : Theme.accentSoft

                Icon {
                    anchors.centerIn: parent
                    name: tile.icon.name
                    color: tile.main ? Theme.accentText : Theme.accent
                    size: 18
                }
            }
            PlainText {
                Layout.fillWidth: true
                text: tile.text
                font: Theme.strongFont
            }
        }
        Paragraph {
            Layout.fillHeight: true
            Layout.topMargin: 2
            text: tile.summary
            font: Theme.smallFont
        }
    }
    background: Rectangle {
        radius: 10
        color: Theme.surface
        border.color: tile.hovered || tile.visualFocus ? Theme.accent : Theme.border
        border.width: tile.visualFocus ? 2 : 1
    }
}
