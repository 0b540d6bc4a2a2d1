import QtQuick
import QtQuick.Controls.Basic
import Rowsmith

TextField {
    id: box

    property string label: placeholderText
    property string iconName

    implicitHeight: Theme.controlHeight
    implicitWidth: 160
    leftPadding: iconName ? 28 : Theme.gap
    rightPadding: Theme.gap
    topPadding: 0
    bottomPadding: 0
    verticalAlignment: Text.AlignVCenter
    color: Theme.text
    font: Theme.bodyFont
    opacity: enabled ? 1 : 0.5
    placeholderTextColor: Theme.faintText
    selectByMouse: true
    selectedTextColor: Theme.accentText
    selectionColor: Theme.accent
    Accessible.name: label

    background: Rectangle {
        radius: Theme.radius
        color: Theme.surface
        border.color: box.activeFocus ? Theme.accent : box.hovered ? Theme.strongBorder : Theme.border

        Icon {
            x: Theme.gap
            anchors.verticalCenter: parent.verticalCenter
            name: box.iconName
            size: 14
        }
    }
}
