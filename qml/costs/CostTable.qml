pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Rowsmith

// Each counter as measured and as estimated, with its change since the last design.
Item {
    id: table

    required property var lines
    readonly property int labelWidth: 108
    readonly property int figureWidth: Math.min(220, (width - labelWidth - 2 * Theme.padding) / 2)

    Rectangle {
        width: table.width
        height: 20
        color: Theme.hover

        Repeater {
            model: ["Measured on the sample", "Estimated in production"]

            PlainText {
                required property string modelData
                required property int index

                x: Theme.padding + table.labelWidth + index * table.figureWidth
                width: table.figureWidth
                height: 20
                text: modelData
                color: Theme.mutedText
                font: Theme.smallFont
            }
        }
    }
    ListPane {
        anchors.fill: parent
        anchors.topMargin: 20
        model: table.lines
        Accessible.name: "Costs"

        delegate: Rectangle {
            id: line

            required property var modelData
            required property int index

            width: table.width
            height: 20
            color: index % 2 ? Theme.window : "transparent"

            PlainText {
                x: Theme.padding
                width: table.labelWidth
                height: parent.height
                text: line.modelData.label
                color: Theme.mutedText
                font: Theme.smallFont

                HoverTip {
                    text: line.modelData.meaning
                }
            }
            Repeater {
                model: [line.modelData.measured, line.modelData.estimated]

                RowLayout {
                    id: cell

                    required property var modelData
                    required property int index

                    x: Theme.padding + table.labelWidth + index * table.figureWidth
                    height: line.height
                    spacing: 6

                    PlainText {
                        Layout.minimumWidth: 52
                        text: cell.modelData.text
                        font: Theme.smallFont
                    }
                    ChangeBadge {
                        figure: cell.modelData
                    }
                }
            }
        }
    }
}
