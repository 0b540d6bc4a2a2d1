import QtQuick
import QtQuick.Layouts
import Rowsmith

// One of the places at the foot of the design that are there only while something is dragged.
Rectangle {
    id: strip

    property string text
    property string iconName
    property bool hovered

    Layout.fillWidth: true
    Layout.fillHeight: true
    visible: text !== ""
    radius: Theme.radius + 2
    color: hovered ? Theme.accentSoft : Theme.surface
    border.color: Theme.accent
    border.width: hovered ? 2 : 1

    Row {
        anchors.centerIn: parent
        spacing: Theme.gap

        Icon {
            name: strip.iconName
            color: Theme.accent
        }
        PlainText {
            width: Math.min(implicitWidth, strip.width - 40)
            text: strip.text
            color: Theme.accent
            font: Theme.strongFont
        }
    }
}
