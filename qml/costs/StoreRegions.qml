pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Rowsmith

// Each region as a write passes through it: to the log, to a family's MemStore, and by a flush to a file.
Item {
    id: view

    required property StoreModel store
    readonly property var totals: store.totals
    readonly property int logX: Math.round(Math.max(92, width * 0.2))
    readonly property int memoryX: logX + Math.round(Math.max(96, width * 0.17))
    readonly property int filesX: memoryX + Math.round(Math.max(136, width * 0.2))

    component Heading: Row {
        id: heading

        property string title
        property string figure
        property string tip

        height: 20
        spacing: 5

        PlainText {
            height: heading.height
            text: heading.title
            font: Theme.smallFont

            HoverTip {
                text: heading.tip
            }
        }
        PlainText {
            height: heading.height
            text: heading.figure
            color: Theme.mutedText
            font: Theme.smallFont
        }
    }
    component Box: Rectangle {
        id: box

        required property var part
        property string prefix
        property color ink

        implicitWidth: words.implicitWidth + 2 * Theme.gap
        height: 22
        radius: 4
        color: part.filled ? Theme.soft(ink) : "transparent"
        border.color: part.filled ? ink : Theme.border
        Accessible.role: Accessible.StaticText
        Accessible.name: part.tip

        PlainText {
            id: words

            anchors.fill: parent
            text: box.prefix + box.part.text
            color: box.part.filled ? Theme.text : Theme.faintText
            font: Theme.smallFont
            horizontalAlignment: Text.AlignHCenter
            Accessible.ignored: true
        }
        HoverTip {
            text: box.part.tip
        }
        Behavior on color {
            ColorAnimation {}
        }
    }
    component Arrow: Icon {
        y: 5
        name: "arrow-right"
        color: Theme.faintText
        size: 12
    }

    Rectangle {
        id: headings

        width: view.width
        height: 20
        visible: list.count > 0
        color: Theme.hover

        Heading {
            x: Theme.padding
            objectName: "regionsHeading"
            title: view.totals.regionsText ?? ""
            tip: "A region is a range of row keys, which one server serves."
        }
        Heading {
            x: view.logX
            objectName: "logHeading"
            title: "Log"
            figure: view.totals.logText ?? ""
            tip: "The write-ahead log. Each write is added to it first, so that a crash loses nothing."
        }
        Heading {
            x: view.memoryX
            objectName: "memStoreHeading"
            title: "MemStore"
            figure: view.totals.memoryText ?? ""
            tip: "Each family keeps its newest cells in memory, sorted, until a flush."
        }
        Heading {
            x: view.filesX
            objectName: "filesHeading"
            title: "HFiles"
            figure: view.totals.filesText ?? ""
            tip: "Sorted files that never change, oldest first. A read may have to look in each, until a compaction merges them."
        }
    }
    ListPane {
        id: list

        anchors.fill: parent
        anchors.topMargin: headings.height
        objectName: "storeRegions"
        model: view.store.regions
        Accessible.name: "Regions, with their log, MemStores and files"

        Paragraph {
            parent: list
            y: list.contentHeight
            width: Math.min(list.width, 720)
            padding: Theme.padding
            visible: list.count > 0 && y + height <= list.height
            text: "A write goes to the log, so that it survives a crash, and to a MemStore. A flush turns the MemStore into a file, a compaction merges the files, and a split halves the region. Try the buttons from left to right."
            color: Theme.faintText
            font: Theme.smallFont
        }

        delegate: Item {
            id: region

            required property var row
            required property int index

            objectName: "region" + index
            width: list.width
            height: Math.max(40, families.height + 2 * families.y)

            ColumnLayout {
                x: Theme.padding
                y: 3
                width: view.logX - x - Theme.gap
                spacing: 0

                PlainText {
                    Layout.fillWidth: true
                    text: region.row.title + (view.logX > 150 ? " · " + region.row.server : "")
                    font: Theme.smallFont
                }
                PlainText {
                    Layout.fillWidth: true
                    text: view.logX > 150 ? region.row.range : region.row.server
                    color: Theme.faintText
                    font: Theme.smallFont

                    HoverTip {
                        text: "Row keys: " + region.row.range
                    }
                }
            }
            Box {
                x: view.logX
                y: families.y
                width: view.memoryX - x - 20
                objectName: "log" + region.index
                part: region.row.log
                ink: Theme.series[3]
            }
            Column {
                id: families

                y: 9
                spacing: Theme.tight

                Repeater {
                    model: region.row.families.length

                    Item {
                        id: family

                        required property int index
                        readonly property var store: region.row.families[index] ?? region.row.families[0]

                        width: region.width
                        height: Math.max(22, files.height)

                        Arrow {
                            x: view.memoryX - 16
                        }
                        Box {
                            x: view.memoryX
                            width: view.filesX - x - 20
                            objectName: "memStore" + region.index
                            prefix: family.store.name + ": "
                            part: family.store.memory
                            ink: Theme.series[2]
                        }
                        Arrow {
                            x: view.filesX - 16
                        }
                        Flow {
                            id: files

                            x: view.filesX
                            width: parent.width - x - Theme.padding
                            objectName: "files" + region.index
                            spacing: Theme.tight

                            Repeater {
                                model: family.store.files

                                Box {
                                    required property var modelData

                                    part: modelData
                                    ink: Theme.accent
                                }
                            }
                        }
                    }
                }
            }
            Divider {
                anchors.bottom: parent.bottom
                width: parent.width
                visible: region.index < list.count - 1
            }
        }
    }
}
