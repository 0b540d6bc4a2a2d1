import QtQuick
import QtQuick.Controls.Basic
import QtQuick.Layouts
import Rowsmith

// A tutorial on the start page, with how far the user has come.
AbstractButton {
    id: tile

    required property var row

    Layout.fillWidth: true
    Layout.fillHeight: true
    Layout.preferredWidth: 1
    objectName: "tutorial " + row.name
    implicitHeight: implicitContentHeight + 2 * verticalPadding
    horizontalPadding: Theme.padding
    verticalPadding: 10
    text: row.title
    hoverEnabled: true
    focusPolicy: Qt.TabFocus
    Accessible.role: Accessible.Button
    Accessible.name: "Tutorial " + row.number + ": " + text + (row.finished ? ", finished" : "")
    Accessible.description: row.summary
    Keys.onReturnPressed: clicked()
    onClicked: Tutor.start(row.name)

    contentItem: RowLayout {
        spacing: 10

        Rectangle {
            Layout.alignment: Qt.AlignTop
            implicitWidth: 26
            implicitHeight: 26
            radius: 13
            color: tile.row.finished ? Theme.soft(Theme.success) : Theme.accentSoft

            PlainText {
                anchors.centerIn: parent
                visible: !tile.row.finished
                text: tile.row.number
                color: Theme.accent
                font: Theme.strongFont
            }
            Icon {
                anchors.centerIn: parent
                visible: tile.row.finished
                name: "check"
                color: Theme.success
            }
        }
        ColumnLayout {
            spacing: 2

            PlainText {
                Layout.fillWidth: true
                Layout.rightMargin: 18
                text: tile.text
                font: Theme.strongFont
            }
            Paragraph {
                Layout.fillHeight: true
                visible: tile.row.step === 0
                text: tile.row.summary
                font: Theme.smallFont
            }
            PlainText {
                visible: tile.row.step > 0
                text: "Go on at step " + (tile.row.step + 1) + " of " + tile.row.steps
                color: Theme.accent
                font: Theme.smallFont
            }
            Meter {
                Layout.fillWidth: true
                Layout.topMargin: Theme.tight
                visible: tile.row.step > 0
                value: tile.row.step / tile.row.steps
            }
        }
    }
    background: Rectangle {
        radius: 10
        color: Theme.surface
        border.color: tile.hovered || tile.visualFocus ? Theme.accent : Theme.border
        border.width: tile.visualFocus ? 2 : 1
    }

    IconButton {
        anchors.right: parent.right
        anchors.top: parent.top
        anchors.margins: Theme.tight
        objectName: "project " + tile.row.name
        text: "Open only its project, with no steps"
        icon.name: "folder"
        onClicked: Tutor.openProject(tile.row.name)
    }
}
