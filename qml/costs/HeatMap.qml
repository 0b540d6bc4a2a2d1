pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Rowsmith

// Requests by region, from top to bottom, and by time, from left to right. A bar gives each region's share of them all.
ColumnLayout {
    id: view

    required property var map
    readonly property real rowHeight: cells.height / map.rows
    readonly property int pointed: pointer.hovered ? Math.min(map.rows - 1, Math.floor(pointer.point.position.y / rowHeight)) : -1

    component Axis: PlainText {
        color: Theme.faintText
        font: Theme.smallFont
    }
    component Shades: CellGrid {
        ground: Theme.hover
        ink: Theme.accent
        peak: Theme.dark ? "#ff5c47" : "#dc2a12"
    }

    objectName: map.title + " map"
    spacing: 2

    RowLayout {
        Layout.preferredHeight: 18
        Layout.fillHeight: false

        PlainText {
            text: view.map.title
            font: Theme.strongFont
        }
        PlainText {
            Layout.fillWidth: true
            objectName: view.map.title + " verdict"
            text: view.map.verdict
            color: view.map.hot ? Theme.error : Theme.mutedText
            font: Theme.smallFont
        }
        ChangeBadge {
            figure: view.map
        }
    }
    Item {
        id: chart

        Layout.fillWidth: true
        Layout.fillHeight: true
        Accessible.role: Accessible.Chart
        Accessible.name: view.map.title + ": " + view.map.verdict
        Accessible.description: view.map.regions.join(". ")

        Shades {
            id: cells

            x: 18
            width: chart.width - x - Math.round(chart.width * 0.16)
            height: chart.height
            values: view.map.values
            rows: view.map.rows
        }
        Repeater {
            model: view.map.rows

            Item {
                id: region

                required property int index
                readonly property bool hot: view.map.hot && index === view.map.busiest

                y: Math.floor(index * view.rowHeight)
                width: chart.width
                height: Math.floor((index + 1) * view.rowHeight) - y

                Axis {
                    width: cells.x - 3
                    height: parent.height
                    // Where they are crowded, only the first and the last have a number.
                    visible: view.rowHeight >= 13 || region.index === 0 || region.index === view.map.rows - 1
                    text: region.index + 1
                    color: region.hot ? Theme.error : Theme.faintText
                    elide: Text.ElideNone
                    horizontalAlignment: Text.AlignRight
                    Accessible.ignored: true
                }
                Rectangle {
                    x: cells.x + cells.width + Theme.tight
                    width: Math.ceil((chart.width - x) * view.map.shares[region.index])
                    height: Math.max(1, parent.height - 1)
                    radius: 1
                    color: region.hot ? cells.peak : Theme.accent
                    opacity: region.hot || region.index === view.pointed ? 1 : 0.6
                }
            }
        }
        HoverHandler {
            id: pointer
        }
        HoverTip {
            text: view.map.idle ? "" : view.map.regions[Math.max(0, view.pointed)]
        }
    }
    RowLayout {
        Layout.fillHeight: false
        spacing: Theme.tight

        Axis {
            Layout.fillWidth: true
            text: "↓ regions · time →"
        }
        Axis {
            text: "idle"
        }
        Shades {
            implicitWidth: 42
            implicitHeight: 8
            values: [0, 0.2, 0.35, 0.45, 0.8, 1]
            Accessible.ignored: true

            HoverTip {
                text: "A cell's colour is the region's share of that moment's rows. One red line is a hotspot: one server does all the work."
            }
        }
        Axis {
            text: "all"
        }
    }
}
