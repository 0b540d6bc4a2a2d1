pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T
import Rowsmith

// Rings what the tutorial asks for. For a drag, a trail of dots leads to where it goes. It takes no input.
Item {
    id: pointer

    readonly property bool drags: Tutor.spot.width > 0 && Tutor.target.width > 0
    readonly property point from: Qt.point(Tutor.spot.right, Tutor.spot.y + Tutor.spot.height / 2)
    readonly property point to: Qt.point(Tutor.target.x, Tutor.target.y + Math.min(Tutor.target.height / 2, 14))
    // Not the accent, which already means "selected".
    readonly property color ink: Theme.dark ? "#f472b6" : "#db2777"
    property real beat

    component Ring: Rectangle {
        id: ring

        required property rect around

        x: around.x - 3
        y: around.y - 3
        width: around.width + 6
        height: around.height + 6
        visible: around.width > 0
        radius: Theme.radius + 2
        color: "transparent"
        border.color: pointer.ink
        border.width: 2

        Rectangle {
            anchors.fill: parent
            anchors.margins: -2 - 12 * pointer.beat
            visible: pointer.beat < 1
            radius: ring.radius - anchors.margins
            color: "transparent"
            border.color: pointer.ink
            border.width: 3
            opacity: 0.7 * (1 - pointer.beat)
        }
    }

    parent: T.Overlay.overlay
    z: 999999

    Ring {
        objectName: "tutorialSpot"
        around: Tutor.spot
    }
    Ring {
        around: Tutor.target
    }
    Repeater {
        id: trail

        model: pointer.drags ? Math.round(Math.hypot(pointer.to.x - pointer.from.x, pointer.to.y - pointer.from.y) / 12) : 0

        Rectangle {
            required property int index
            readonly property real along: (index + 1) / (trail.count + 1)

            x: pointer.from.x + (pointer.to.x - pointer.from.x) * along - radius
            y: pointer.from.y + (pointer.to.y - pointer.from.y) * along - 80 * along * (1 - along) - radius
            width: 2 * radius
            height: width
            radius: 1.5 + 1.5 * along + Math.max(0, 2.5 - 20 * Math.abs(along - pointer.beat))
            color: pointer.ink
        }
    }
    // A few beats catch the eye. More would keep the window redrawing.
    NumberAnimation on beat {
        id: pulse

        from: 0
        to: 1
        duration: 1100
        loops: 3
        easing.type: Easing.OutQuad
    }
    Connections {
        target: Tutor

        function onAimed(): void {
            pulse.restart();
        }
    }
}
