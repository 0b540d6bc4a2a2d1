import QtQuick
import QtQuick.Layouts
import Rowsmith

// Says why a place is empty and what to do about it. Its children are the buttons.
ColumnLayout {
    id: empty

    property string iconName
    property color ink: Theme.faintText
    property string title
    property string text
    default property alias buttons: buttonRow.data

    anchors.centerIn: parent
    width: Math.min(parent.width - 2 * Theme.padding, 420)
    spacing: 6

    Icon {
        Layout.alignment: Qt.AlignHCenter
        name: empty.iconName
        color: empty.ink
        size: 28
    }
    Paragraph {
        text: empty.title
        color: Theme.text
        font: Theme.strongFont
        horizontalAlignment: Text.AlignHCenter
    }
    Paragraph {
        text: empty.text
        horizontalAlignment: Text.AlignHCenter
    }
    RowLayout {
        id: buttonRow

        Layout.alignment: Qt.AlignHCenter
        Layout.topMargin: Theme.tight
        spacing: Theme.gap
    }
}
