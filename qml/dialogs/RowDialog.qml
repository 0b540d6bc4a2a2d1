pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Rowsmith

// A source row beside the cells that it becomes.
Sheet {
    id: sheet

    readonly property var inks: [Theme.success, Theme.series[0], Theme.series[3], Theme.faintText]

    component Cell: PlainText {
        property real share: 1

        Layout.fillWidth: true
        Layout.preferredWidth: share
        font: Theme.codeFont
    }
    component Bytes: PlainText {
        Layout.preferredWidth: 60
        horizontalAlignment: Text.AlignRight
        font: Theme.smallFont
    }
    component Title: Cell {
        color: Theme.mutedText
        font: Theme.captionFont
    }

    title: "A row of " + inspected.table + ", as " + inspected.htable + " stores it"
    subtitle: inspected.summary
    preferredWidth: 1080
    preferredHeight: 640
    buttons: [
        IconButton {
            text: "The row before"
            icon.name: "chevron-left"
            onClicked: inspected.show(inspected.row - 1)
        },
        PlainText {
            text: "Sample row " + (inspected.row + 1) + " of " + inspected.rowCount
            color: Theme.mutedText
        },
        IconButton {
            text: "The next row"
            icon.name: "chevron-right"
            onClicked: inspected.show(inspected.row + 1)
        },
        PushButton {
            text: "Close"
            highlighted: true
            onClicked: sheet.close()
        }
    ]

    RowModel {
        id: inspected

        objectName: "inspectedRow"
        session: Session
    }
    Row {
        id: bar

        Layout.fillWidth: true

        Repeater {
            model: inspected.bytes

            Rectangle {
                required property var modelData
                required property int index

                width: bar.width * modelData.share
                height: 12
                radius: 3
                color: sheet.inks[index]
                border.color: Theme.surface
            }
        }
    }
    RowLayout {
        spacing: 16

        Repeater {
            model: inspected.bytes

            Badge {
                required property var modelData
                required property int index

                text: modelData.name + ": " + modelData.text
                ink: sheet.inks[index]
            }
        }
        Item {
            Layout.fillWidth: true
        }
        Badge {
            text: "measured"
        }
    }
    RowLayout {
        Layout.topMargin: Theme.gap
        spacing: 16

        ColumnLayout {
            Layout.fillWidth: false
            Layout.preferredWidth: Math.round(sheet.width * 0.29)

            RowLayout {
                Title {
                    text: "Source column"
                }
                Title {
                    text: "Value"
                    share: 1.3
                }
            }
            Divider {}
            ListPane {
                Layout.fillWidth: true
                Layout.fillHeight: true
                model: inspected.columns
                delegate: RowLayout {
                    id: column

                    required property var row
                    readonly property color ink: row.part >= 0 ? Theme.series[row.part % Theme.series.length] : row.stored ? Theme.text : Theme.faintText

                    width: ListView.view.width
                    height: 24

                    Cell {
                        text: column.row.name
                        color: column.ink
                        font: column.row.part >= 0 ? Theme.strongFont : Theme.bodyFont
                    }
                    Cell {
                        text: column.row.value
                        color: column.ink
                        share: 1.3
                    }
                }
            }
        }
        Icon {
            Layout.alignment: Qt.AlignTop
            Layout.topMargin: 30
            name: "arrow-right"
        }
        ColumnLayout {
            RowLayout {
                Layout.rightMargin: Theme.padding

                Title {
                    text: "Cell (family:qualifier)"
                    share: 1.4
                }
                Title {
                    text: "Bytes"
                }
                Title {
                    text: "From"
                    share: 1.3
                }
                Repeater {
                    model: ["Data", "Overhead"]

                    Bytes {
                        required property string modelData

                        text: modelData
                        color: Theme.mutedText
                        font: Theme.captionFont
                    }
                }
            }
            Divider {}
            ListPane {
                Layout.fillWidth: true
                Layout.fillHeight: true
                model: inspected.cells
                delegate: RowLayout {
                    id: cell

                    required property var row
                    readonly property bool isKey: row.key !== undefined

                    width: ListView.view.width - Theme.padding
                    height: 24

                    Cell {
                        text: cell.isKey ? "Row key " + cell.row.key : cell.row.name
                        color: cell.isKey ? Theme.accent : Theme.text
                        share: 1.4
                    }
                    Cell {
                        visible: !cell.isKey
                        text: cell.row.value ?? ""
                    }
                    Cell {
                        visible: !cell.isKey
                        text: cell.row.from ?? ""
                        share: 1.3
                        color: Theme.mutedText
                        font: Theme.smallFont
                    }
                    Bytes {
                        text: cell.isKey ? "" : cell.row.data + " B"
                        color: Theme.success
                    }
                    Bytes {
                        text: cell.isKey ? "" : cell.row.overhead + " B"
                        color: Theme.mutedText
                    }
                }
            }
        }
    }
}
