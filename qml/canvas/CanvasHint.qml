import QtQuick
import Rowsmith

// A line at the foot or the top of a canvas that says what the pointer can do there.
Rectangle {
    property alias text: label.text
    property bool atTop: false
    property real room: parent.width - 2 * Theme.gap

    objectName: "canvasHint"
    x: Theme.gap
    y: atTop ? Theme.gap : parent.height - height - Theme.gap
    width: label.width + 2 * Theme.gap
    height: Math.max(24, label.height + Theme.gap)
    visible: text !== ""
    radius: Theme.radius
    color: Theme.surface
    border.color: Theme.border

    PlainText {
        id: label

        anchors.centerIn: parent
        width: Math.min(implicitWidth, parent.room - 2 * Theme.gap)
        color: Theme.mutedText
        font: Theme.smallFont
        wrapMode: Text.Wrap
    }
}
