pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Rowsmith

// The entries of a DialogView.
ListPane {
    id: list

    signal toggled(entry: int)

    spacing: Theme.padding
    topMargin: Theme.tight

    delegate: RowLayout {
        id: entry

        required property var row
        required property int index

        width: list.width - Theme.padding
        spacing: Theme.gap

        CheckField {
            Layout.alignment: Qt.AlignTop
            Layout.topMargin: -2
            objectName: "entry" + entry.index
            visible: entry.row.checked !== undefined
            checked: entry.row.checked ?? false
            spacing: 0
            Accessible.name: entry.row.title
            onToggled: list.toggled(entry.index)
        }
        Icon {
            Layout.alignment: Qt.AlignTop
            visible: name !== ""
            name: entry.row.icon
            color: Theme.tones[entry.row.tone]
        }
        ColumnLayout {
            spacing: 2

            Paragraph {
                visible: text !== ""
                text: entry.row.title
                color: Theme.text
            }
            Paragraph {
                visible: text !== ""
                text: entry.row.text
                font: Theme.smallFont
            }
        }
        Badge {
            Layout.alignment: Qt.AlignTop
            visible: text !== ""
            text: entry.row.badge
            ink: Theme.tones[entry.row.tone]
        }
    }
}
