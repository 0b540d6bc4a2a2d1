pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Rowsmith

// Tables, their regions, and each file as a strip of its blocks, in which those that were read are lit.
ListPane {
    id: list

    property string emptyText

    objectName: "blocks"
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
        readonly property bool isStrip: row.kind === "file" || row.kind === "memory" || row.kind === "skipped"
        readonly property int indent: isStrip && row.kind !== "skipped" ? Theme.padding : 0

        x: Theme.padding
        width: list.width - 2 * x
        height: Math.max(isTable ? 26 : 20, words.implicitHeight + Theme.tight)
        spacing: Theme.gap

        PlainText {
            Layout.leftMargin: line.indent
            Layout.preferredWidth: line.isStrip ? 100 - line.indent : -1
            Layout.maximumWidth: list.width / 2
            text: line.row.title
            color: line.indent > 0 ? Theme.mutedText : Theme.text
            font: line.isTable ? Theme.strongFont : Theme.smallFont
        }
        Item {
            Layout.preferredWidth: Math.round(list.width * (list.width < 520 ? 0.2 : 0.3))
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
            id: words

            Layout.fillWidth: true
            text: line.row.text
            color: Theme.mutedText
            font: Theme.smallFont
            wrapMode: Text.Wrap
        }
    }
}
