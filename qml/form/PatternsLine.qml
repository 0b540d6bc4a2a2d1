pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Rowsmith

// The patterns for a relationship, as cards.
FormLine {
    id: line

    GridLayout {
        columns: line.row.value.length === 4 ? 4 : 3
        columnSpacing: Theme.padding
        rowSpacing: Theme.padding

        Repeater {
            model: line.row.value

            PatternCard {
                required property var modelData
                required property int index

                Layout.fillWidth: true
                Layout.fillHeight: true
                Layout.preferredWidth: 1
                pattern: modelData
                onUsed: line.submitted(index)
            }
        }
    }
}
