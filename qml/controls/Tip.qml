import QtQuick
import QtQuick.Controls.Basic
import Rowsmith

ToolTip {
    id: tip

    delay: 500
    padding: Theme.gap
    width: Math.min(implicitWidth, 320)
    y: parent ? parent.height + Theme.tight : 0
    closePolicy: Popup.CloseOnPressOutsideParent

    contentItem: PlainText {
        text: tip.text
        color: Theme.surface
        font: Theme.smallFont
        wrapMode: Text.Wrap
    }
    background: Rectangle {
        color: Theme.text
        radius: Theme.radius
    }
}
