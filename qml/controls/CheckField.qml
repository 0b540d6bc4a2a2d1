import QtQuick
import QtQuick.Controls.Basic
import Rowsmith

CheckBox {
    id: box

    padding: 0
    spacing: Theme.gap
    implicitHeight: Math.max(22, implicitContentHeight)
    font: Theme.bodyFont
    opacity: enabled ? 1 : 0.5
    Accessible.name: text

    indicator: Rectangle {
        y: (box.height - height) / 2
        width: 16
        height: 16
        radius: 4
        color: box.checked ? Theme.accent : Theme.surface
        border.color: box.checked ? Theme.accent : Theme.strongBorder

        Icon {
            anchors.centerIn: parent
            visible: box.checked
            name: "check"
            size: 12
            color: Theme.accentText
        }
        FocusRing {
            visible: box.visualFocus
        }
    }
    contentItem: PlainText {
        leftPadding: 16 + box.spacing
        text: box.text
        font: box.font
        wrapMode: Text.Wrap
    }
}
