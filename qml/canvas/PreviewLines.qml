import QtQuick
import QtQuick.Layouts
import Rowsmith

// What a change would do to the cost, the storage and the findings.
ColumnLayout {
    property alias lines: repeater.model

    spacing: 3

    Repeater {
        id: repeater

        RowLayout {
            id: line

            required property var modelData

            spacing: 6

            Icon {
                Layout.alignment: Qt.AlignTop
                Layout.topMargin: 1
                name: line.modelData.icon
                color: Theme.tones[line.modelData.tone]
                size: 14
            }
            Paragraph {
                text: line.modelData.text
                color: Theme.tones[line.modelData.tone]
                font: Theme.smallFont
                lineHeight: 1
            }
        }
    }
}
