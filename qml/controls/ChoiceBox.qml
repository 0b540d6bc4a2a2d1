pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Controls.Basic
import Rowsmith

// A choice among a list of strings.
ComboBox {
    id: box

    property string label

    implicitHeight: Theme.controlHeight
    implicitWidth: 160
    leftPadding: Theme.gap
    rightPadding: 26
    font: Theme.bodyFont
    hoverEnabled: true
    opacity: enabled ? 1 : 0.5
    Accessible.name: label

    contentItem: PlainText {
        text: box.displayText
        font: box.font
    }
    indicator: Icon {
        x: box.width - width - 7
        y: (box.height - height) / 2
        name: "chevron-down"
        size: 14
    }
    background: Rectangle {
        radius: Theme.radius
        color: Theme.surface
        border.color: box.visualFocus ? Theme.accent : box.hovered ? Theme.strongBorder : Theme.border
    }
    delegate: ListRow {
        required property int index

        width: ListView.view.width
        text: box.count > index ? box.textAt(index) : ""
        highlighted: box.highlightedIndex === index
        focusPolicy: Qt.NoFocus
    }
    popup: Popup {
        y: box.height + 2
        width: Math.max(box.width, 220)
        implicitHeight: Math.min(contentItem.implicitHeight + 2 * padding, 360)
        margins: Theme.gap
        padding: Theme.tight
        background: PopupGround {}
        contentItem: ListPane {
            implicitHeight: contentHeight
            model: box.popup.visible ? box.delegateModel : null
            currentIndex: box.highlightedIndex
        }
    }
}
