import QtQuick
import QtQuick.Controls.Basic
import QtQuick.Layouts
import Rowsmith

// One of a row of tabs. Its owner binds `current`. Its children stand after the text.
AbstractButton {
    id: tab

    property bool current: false
    default property alias extras: content.data

    implicitWidth: content.implicitWidth + 2 * Theme.padding
    implicitHeight: Theme.barHeight
    focusPolicy: Qt.TabFocus
    hoverEnabled: true
    Accessible.role: Accessible.PageTab
    Accessible.name: text
    Accessible.selected: current

    RowLayout {
        id: content

        anchors.centerIn: parent
        spacing: 6

        PlainText {
            text: tab.text
            color: tab.current || tab.hovered ? Theme.text : Theme.mutedText
            font: Theme.strongFont
        }
    }
    background: Rectangle {
        color: tab.visualFocus ? Theme.accentSoft : "transparent"

        Rectangle {
            x: Theme.gap
            y: parent.height - height
            width: parent.width - 2 * x
            height: 2
            visible: tab.current
            color: Theme.accent
        }
    }
}
