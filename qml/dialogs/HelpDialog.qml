pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Rowsmith

Sheet {
    id: sheet

    component Section: ColumnLayout {
        id: section

        property string title
        property var entries

        Layout.alignment: Qt.AlignTop
        Layout.preferredWidth: 1
        spacing: 6

        PlainText {
            text: section.title
            font: Theme.strongFont
        }
        Repeater {
            model: section.entries

            RowLayout {
                id: entry

                required property var modelData

                Paragraph {
                    Layout.alignment: Qt.AlignTop
                    Layout.fillWidth: false
                    Layout.preferredWidth: 120
                    text: entry.modelData[0]
                    color: Theme.text
                    font: Theme.smallFont
                }
                Paragraph {
                    Layout.alignment: Qt.AlignTop
                    text: entry.modelData[1]
                    font: Theme.smallFont
                }
            }
        }
    }

    title: "Words, gestures and shortcuts"
    subtitle: "Rowsmith " + Qt.application.version
    preferredWidth: 940
    preferredHeight: 620
    horizontalPadding: Theme.gap
    buttons: PushButton {
        text: "Close"
        highlighted: true
        onClicked: sheet.close()
    }

    ScrollPane {
        Layout.fillWidth: true
        Layout.fillHeight: true

        GridLayout {
            columns: 2
            columnSpacing: 28
            rowSpacing: 20

            Section {
                title: "Words"
                entries: [
                    ["HTable", "A table in HBase. It has no joins and no secondary indexes."],
                    ["Row key", "Rows are sorted by it. A query that knows its leading parts reads only what it needs; any other reads everything."],
                    ["Column family", "Columns that are stored together, in files of their own."],
                    ["Cell", "One value, stored with its row key, its family and its name, the qualifier."],
                    ["Region", "A range of rows, served by one server."],
                    ["Salt", "A first byte that spreads neighbouring keys over the regions."],
                    ["Search index", "Lies outside HBase, and finds the keys of rows by a keyword or a value."]
                ]
            }
            Section {
                title: "Dragging into the design"
                entries: [
                    ["A table", "Onto empty canvas for a new HTable, onto a family to merge it there, or onto the new family strip."],
                    ["A column", "Onto a row key or a family, or onto empty canvas for an HTable sorted by it."],
                    ["An HTable", "Onto another, to merge the two."],
                    ["A member or key part", "To another family, or another place in the key."],
                    ["Space, Esc", "While dragging: try the next way, or give up."],
                    ["Enter", "Choose a place for the selection from a list."],
                    ["Ctrl+Shift+O", "Show the places for search indexes and for tables that stay in SQL."]
                ]
            }
            Section {
                title: "The source diagram"
                entries: [
                    ["Drag", "A table's title moves it, and the background pans."],
                    ["Ctrl+wheel, + and -", "Zoom."],
                    ["Shift+click or drag", "Select several tables."],
                    ["Double click", "Show a table with only its neighbours."],
                    ["Arrow keys", "Select the next table. With Shift, move it."],
                    ["Space", "Collapse or expand the table."]
                ]
            }
            Section {
                title: "The design"
                entries: [
                    ["Arrow keys", "Select the next card."],
                    ["Shift+Up or Down", "Select its families and members."],
                    ["Del", "Remove what is selected."],
                    ["Menu, Shift+F10", "All that can be done with the selection."],
                    ["Ctrl+F", "Find a table, a column or an HTable."],
                    ["Ctrl+Z, Ctrl+Y", "Undo and redo."]
                ]
            }
        }
    }
}
