import QtQuick
import QtQuick.Controls.Basic
import QtQuick.Templates as T
import Rowsmith

SplitView {
    handle: Rectangle {
        id: line

        implicitWidth: 1
        implicitHeight: 1
        color: T.SplitHandle.hovered || T.SplitHandle.pressed ? Theme.accent : Theme.border
        containmentMask: Item {
            x: line.width === 1 ? -3 : 0
            y: line.height === 1 ? -3 : 0
            width: Math.max(line.width, 7)
            height: Math.max(line.height, 7)
        }
    }
}
