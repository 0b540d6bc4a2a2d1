pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Controls.Basic
import Rowsmith

// A read's answer.
Item {
    id: view

    required property var table
    readonly property var columns: table.columns ?? []
    readonly property var widths: columns.map(column => Math.ceil(Math.max(4, column.letters) * metrics.averageCharacterWidth) + 2 * Theme.gap + 2)
    readonly property real fullWidth: Math.max(width, widths.reduce((sum, each) => sum + each, Theme.tight))

    FontMetrics {
        id: metrics

        font: Theme.codeFont
    }
    Line {
        id: heading

        x: -list.contentX
        visible: list.visible
        color: Theme.hover
        cells: view.columns.map(column => column.name)
        ink: Theme.mutedText
    }
    PlainText {
        id: remark

        x: Theme.padding
        y: list.count > 0 ? parent.height - height : heading.height
        height: 24
        visible: list.visible
        text: view.table.cut ? "These are the first of " + view.table.count + " rows." : list.count === 0 ? "No row matches." : ""
        color: Theme.mutedText
        font: Theme.smallFont
    }
    ListPane {
        id: list

        anchors.fill: parent
        anchors.topMargin: heading.height
        anchors.bottomMargin: remark.text ? remark.height : 0
        objectName: "resultRows"
        visible: view.columns.length > 0
        contentWidth: view.fullWidth
        flickableDirection: Flickable.AutoFlickIfNeeded
        model: view.table.rows ?? []
        Accessible.name: "Result rows"
        ScrollBar.horizontal: Scroller {}

        delegate: Line {
            required property var modelData
            required property int index

            color: index % 2 ? Theme.window : "transparent"
            cells: modelData
        }
    }
    EmptyState {
        visible: !list.visible
        title: "A write gives no rows"
        text: "It ran on the stored sample, which is restored before the next run."
    }

    component Line: Rectangle {
        id: line

        property var cells: []
        property color ink: Theme.text

        width: view.fullWidth
        height: 20

        Row {
            x: Theme.tight

            Repeater {
                model: line.cells.length

                PlainText {
                    required property int index

                    width: view.widths[index] ?? 0
                    height: line.height
                    leftPadding: Theme.gap
                    rightPadding: Theme.gap
                    text: line.cells[index] ?? "NULL"
                    color: line.cells[index] === null ? Theme.faintText : line.ink
                    font: Theme.codeFont
                    horizontalAlignment: view.columns[index]?.number ? Text.AlignRight : Text.AlignLeft
                }
            }
        }
    }
}
