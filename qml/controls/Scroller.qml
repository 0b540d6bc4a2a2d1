import QtQuick
import QtQuick.Controls.Basic
import Rowsmith

ScrollBar {
    id: bar

    visible: size < 1
    minimumSize: 0.06
    padding: 2
    background: null
    Accessible.name: horizontal ? "Scroll sideways" : "Scroll up and down"
    contentItem: Rectangle {
        implicitWidth: 6
        implicitHeight: 6
        radius: 3
        color: bar.pressed || bar.hovered ? Theme.faintText : Theme.strongBorder
    }
}
