import QtQuick
import Rowsmith

// A short word or count, such as "estimated", on a wash of its colour.
Rectangle {
    id: badge

    property string text
    property string iconName
    property color ink: Theme.mutedText

    implicitWidth: content.implicitWidth + 12
    implicitHeight: 18
    radius: 9
    color: Theme.soft(ink)

    Row {
        id: content

        anchors.centerIn: parent
        spacing: 3

        Icon {
            anchors.verticalCenter: parent.verticalCenter
            visible: name !== ""
            name: badge.iconName
            color: badge.ink
            size: 12
        }
        PlainText {
            text: badge.text
            color: badge.ink
            font: Theme.captionFont
        }
    }
}
