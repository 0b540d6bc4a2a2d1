import QtQuick
import Rowsmith

// One line of a step's list of things to do.
Item {
    id: line

    required property var move

    height: content.height

    Rectangle {
        y: 1
        width: 16
        height: 16
        radius: 8
        color: line.move.made ? Theme.success : line.move.current ? Theme.accent : "transparent"
        border.color: Theme.strongBorder
        border.width: line.move.made || line.move.current ? 0 : 1

        Icon {
            anchors.centerIn: parent
            visible: Boolean(line.move.made || line.move.current)
            name: line.move.made ? "check" : "arrow-right"
            color: Theme.surface
            size: 12
        }
    }
    Column {
        id: content

        x: 24
        width: line.width - x
        spacing: Theme.tight

        TutorialText {
            width: content.width
            words: line.move.text ?? ""
            ink: line.move.current ? Theme.text : Theme.mutedText
        }
        Rectangle {
            width: content.width
            height: Math.max(typed.implicitHeight + 2 * Theme.tight, Theme.controlHeight)
            visible: Boolean(line.move.current) && line.move.types !== ""
            radius: Theme.radius
            color: Theme.window
            border.color: Theme.border

            PlainText {
                id: typed

                anchors.verticalCenter: parent.verticalCenter
                x: Theme.gap
                width: parent.width - x - Theme.controlHeight
                text: line.move.types ?? ""
                font: Theme.codeFont
                wrapMode: Text.Wrap
            }
            IconButton {
                anchors.right: parent.right
                anchors.verticalCenter: parent.verticalCenter
                objectName: "tutorialType"
                text: "Type it for me"
                icon.name: "paste"
                focusPolicy: Qt.NoFocus
                onClicked: Tutor.doMove()
            }
        }
    }
}
