pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Rowsmith

// The parts of a key, to drag into order.
FormLine {
    id: line

    readonly property int step: 34
    readonly property int count: row.value.length

    function move(part: int, to: int): void {
        if (to !== part && to >= 0 && to < count)
            submitted({
                "do": "move",
                "part": part,
                "before": to > part ? to + 1 : to
            });
    }

    Item {
        id: list

        property int lifted: -1
        property int landing: -1

        Layout.fillWidth: true
        implicitHeight: line.count * line.step - 4

        Repeater {
            id: parts

            model: line.count

            Rectangle {
                id: part

                required property int index
                readonly property var info: line.row.value[index] ?? {}
                readonly property color ink: Theme.series[index % Theme.series.length]
                // The others make room for the one that is lifted.
                readonly property int place: index + (list.lifted < 0 ? 0 : (index >= list.landing && index < list.lifted) - (index <= list.landing && index > list.lifted))

                objectName: "keyPart" + index
                y: drag.active ? Math.max(0, Math.min(list.height - height, index * line.step + drag.activeTranslation.y)) : place * line.step
                z: drag.active ? 1 : 0
                width: list.width
                height: line.step - 4
                radius: Theme.radius
                color: Qt.tint(Theme.surface, Theme.soft(ink))
                border.color: ink
                border.width: drag.active || activeFocus ? 1 : 0
                activeFocusOnTab: true
                Accessible.role: Accessible.ListItem
                Accessible.name: "Key part " + (index + 1) + ": " + (info.name ?? "")
                Accessible.description: "Up and Down move it."
                onYChanged: if (drag.active) list.landing = Math.round(y / line.step)
                Keys.onPressed: event => {
                    const to = index + (event.key === Qt.Key_Down) - (event.key === Qt.Key_Up);
                    event.accepted = to !== index;
                    if (event.accepted && parts.itemAt(to)) {
                        parts.itemAt(to).forceActiveFocus();
                        line.move(index, to);
                    }
                }

                HoverHandler {
                    cursorShape: line.count > 1 ? Qt.OpenHandCursor : Qt.ArrowCursor
                }
                DragHandler {
                    id: drag

                    target: null
                    xAxis.enabled: false
                    dragThreshold: 2
                    onActiveChanged: {
                        const landing = list.landing;
                        list.landing = list.lifted = active ? part.index : -1;
                        if (!active)
                            line.move(part.index, landing);
                    }
                }
                RowLayout {
                    anchors.fill: parent
                    anchors.leftMargin: Theme.tight
                    anchors.rightMargin: 2
                    spacing: 2

                    Icon {
                        name: "grip"
                        color: part.ink
                    }
                    PlainText {
                        Layout.fillWidth: true
                        text: part.info.name ?? ""
                        color: part.ink
                        font: Theme.strongFont
                    }
                    Badge {
                        visible: text !== ""
                        text: part.info.encoding ?? ""
                        ink: part.ink
                    }
                    PushButton {
                        objectName: "turnPart" + part.index
                        implicitHeight: 24
                        horizontalPadding: 6
                        visible: !part.info.constant
                        flat: true
                        font: Theme.smallFont
                        text: part.info.descending ? "desc" : "asc"
                        icon.name: part.info.descending ? "arrow-down" : "arrow-up"
                        tip: part.info.descending ? "Largest or newest first. Click to turn." : "Smallest or oldest first. Click to turn."
                        onClicked: line.submitted({
                            "do": "turn",
                            "part": part.index
                        })
                    }
                    IconButton {
                        implicitHeight: 24
                        enabled: line.count > 1
                        text: "Remove " + (part.info.name ?? "") + " from the key"
                        icon.name: "close"
                        onClicked: line.submitted({
                            "do": "remove",
                            "part": part.index
                        })
                    }
                }
            }
        }
    }
}
