pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Controls.Basic
import QtQuick.Layouts
import Rowsmith

// The least time at each storage budget. A click on a point picks its design.
FormLine {
    id: line

    Rectangle {
        id: plot

        readonly property var points: line.row.value

        function place(index: int): point {
            return Qt.point(60 + points[index].across * (width - 130), height - 40 - points[index].up * (height - 90));
        }

        Layout.fillWidth: true
        implicitHeight: 190
        radius: Theme.radius
        color: Theme.canvas
        border.color: Theme.border

        PlainText {
            anchors.right: parent.right
            anchors.top: parent.top
            anchors.margins: Theme.gap
            text: "Time against storage. Click a point for another budget."
            font: Theme.smallFont
            color: Theme.mutedText
        }
        Repeater {
            model: plot.points.length - 1

            Rectangle {
                required property int index
                readonly property point from: plot.place(index)
                readonly property point to: plot.place(index + 1)

                x: from.x
                y: from.y - 1
                width: Math.hypot(to.x - from.x, to.y - from.y)
                height: 2
                transformOrigin: Item.Left
                rotation: Math.atan2(to.y - from.y, to.x - from.x) * 180 / Math.PI
                antialiasing: true
                color: Theme.strongBorder
            }
        }
        Repeater {
            model: plot.points

            AbstractButton {
                id: dot

                required property var modelData
                required property int index
                // Neighbours that lie close show their figures only when asked.
                readonly property bool crowded: plot.points.some((other, at) => at !== index && (at < index || other.picked) && Math.abs(other.across - modelData.across) * plot.width < 56 && Math.abs(other.up - modelData.up) < 0.45)
                readonly property bool labelled: modelData.picked || hovered || visualFocus || !crowded

                objectName: "budget" + index
                x: plot.place(index).x - width / 2
                y: plot.place(index).y - height / 2
                width: 20
                height: 20
                hoverEnabled: true
                Accessible.name: modelData.time + " a statement with " + modelData.storage
                onClicked: line.submitted(index)

                Rectangle {
                    anchors.centerIn: parent
                    width: dot.modelData.picked || dot.hovered || dot.visualFocus ? 14 : 10
                    height: width
                    radius: width / 2
                    color: dot.modelData.picked ? Theme.accent : Theme.surface
                    border.color: Theme.accent
                    border.width: 2
                }
                PlainText {
                    anchors.left: parent.horizontalCenter
                    anchors.bottom: parent.top
                    visible: dot.labelled
                    text: dot.modelData.time
                    font: dot.modelData.picked ? Theme.strongFont : Theme.smallFont
                }
                PlainText {
                    anchors.right: parent.horizontalCenter
                    anchors.top: parent.bottom
                    visible: dot.labelled
                    text: dot.modelData.storage
                    font: Theme.smallFont
                    color: Theme.mutedText
                }
            }
        }
    }
}
