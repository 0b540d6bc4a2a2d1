import QtQuick
import Rowsmith

// What a ListRow shows. The detail gives way to the text, down to a third of the width.
Item {
    id: words

    property string text
    property string detail
    property string iconName
    property color ink
    property font font

    implicitWidth: label.x + label.implicitWidth + aside.implicitWidth + Theme.gap
    implicitHeight: label.implicitHeight

    Icon {
        anchors.verticalCenter: parent.verticalCenter
        name: words.iconName
        color: words.ink
    }
    PlainText {
        id: label

        x: words.iconName ? 16 + Theme.gap : 0
        width: aside.x - x - (aside.text ? Theme.gap : 0)
        height: parent.height
        text: words.text
        font: words.font
    }
    PlainText {
        id: aside

        x: parent.width - width
        width: Math.min(Math.ceil(implicitWidth), Math.max(parent.width / 3, parent.width - label.x - label.implicitWidth - Theme.padding))
        height: parent.height
        text: words.detail
        color: Theme.faintText
        font: Theme.smallFont
    }
}
