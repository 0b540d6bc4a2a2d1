import QtQuick
import QtQuick.Controls.Basic
import QtQuick.Layouts
import Rowsmith

MenuItem {
    id: entry

    property string keys: action && action.shortcut ? action.shortcut : ""

    implicitHeight: Theme.controlHeight
    horizontalPadding: Theme.gap
    verticalPadding: 0
    opacity: enabled ? 1 : 0.4
    arrow: null
    indicator: null
    Accessible.name: text

    contentItem: RowLayout {
        spacing: Theme.gap

        Icon {
            Layout.preferredWidth: size
            name: entry.checked ? "check" : entry.checkable ? "" : entry.icon.name
        }
        PlainText {
            Layout.fillWidth: true
            text: entry.text
        }
        PlainText {
            text: entry.keys
            color: Theme.faintText
            font: Theme.smallFont
        }
        Icon {
            visible: entry.subMenu !== null
            name: "chevron-right"
            size: 12
        }
    }
    background: Rectangle {
        radius: Theme.radius - 1
        color: entry.highlighted ? Theme.accentSoft : "transparent"
    }
}
