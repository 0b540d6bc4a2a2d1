import QtQuick
import QtQuick.Controls.Basic
import Rowsmith

// A thin bar for progress or for a share.
ProgressBar {
    id: meter

    property color ink: Theme.accent
    property real sweep

    implicitWidth: 120
    implicitHeight: 6

    background: Rectangle {
        radius: height / 2
        color: Theme.border
    }
    contentItem: Item {
        Rectangle {
            x: meter.indeterminate ? meter.sweep * (parent.width - width) : 0
            width: parent.width * (meter.indeterminate ? 0.25 : meter.position)
            height: parent.height
            radius: height / 2
            color: meter.ink
        }
    }

    NumberAnimation on sweep {
        running: meter.indeterminate && meter.visible
        from: 0
        to: 1
        duration: 1200
        easing.type: Easing.SineCurve
        loops: Animation.Infinite
    }
}
