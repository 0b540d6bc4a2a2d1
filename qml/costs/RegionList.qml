pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Rowsmith

// Tables, their regions, and each file as a strip of its blocks, in which those that were read are lit.
ListPane {
    id: list

    property string emptyText

    bottomMargin: Theme.gap
    Accessible.name: "Regions, files and blocks"

    PlainText {
        parent: list
        anchors.centerIn: parent
        visible: list.count === 0
        text: list.emptyText
        color: Theme.mutedText
    }

    delegate: RowLayout {
        id: line

        required property var row
        readonly property bool isTable: row.kind === "table"
        readonly property bool isStrip: row.kind === "file" || row.kind === "memory"

        x: Theme.padding
        width: list.width - 2 * x
        height: isTable ? 26 : 20
        spacing: Theme.gap

        PlainText {
            Layout.leftMargin: line.isStrip ? Theme.padding : 0
            Layout.preferredWidth: line.isStrip ? 84 : -1
            Layout.maximumWidth: list.width / 2
            text: line.row.title
            color: line.isStrip ? Theme.mutedText : Theme.text
            font: line.isTable ? Theme.strongFont : Theme.smallFont
        }
        Item {
            Layout.preferredWidth: Math.round(list.width * 0.3)
            implicitHeight: 13
            visible: line.isStrip

            CellGrid {
                width: Math.min(parent.width, 14 * line.row.cells.length)
                height: parent.height
                values: line.row.cells
                ground: Theme.strongBorder
                ink: line.row.kind === "memory" ? Theme.series[2] : Theme.accent
            }
        }
        PlainText {
            Layout.fillWidth: true
            text: line.row.text
            color: Theme.mutedText
            font: Theme.smallFont

            HoverTip {
                text: (parent as PlainText).truncated ? line.row.text : ""
            }
        }
    }
}
