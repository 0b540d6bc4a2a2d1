pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Rowsmith

// Reads and writes by region, from top to bottom, and by time, from left to right.
Item {
    id: view

    required property var maps

    component Axis: PlainText {
        color: Theme.faintText
        font: Theme.smallFont
    }

    GridLayout {
        anchors.fill: parent
        anchors.leftMargin: Theme.padding
        anchors.rightMargin: Theme.padding
        anchors.bottomMargin: 2
        columns: view.height > 320 ? 1 : 2
        columnSpacing: 16
        rowSpacing: Theme.gap

        Repeater {
            model: view.maps

            ColumnLayout {
                id: map

                required property var modelData

                Layout.preferredWidth: 1
                spacing: 2

                RowLayout {
                    PlainText {
                        text: map.modelData.title
                        font: Theme.strongFont
                    }
                    PlainText {
                        Layout.fillWidth: true
                        objectName: map.modelData.title + " verdict"
                        text: map.modelData.verdict
                        color: map.modelData.hot ? Theme.error : Theme.mutedText
                        font: Theme.smallFont
                    }
                }
                CellGrid {
                    Layout.fillWidth: true
                    Layout.fillHeight: true
                    values: map.modelData.values
                    rows: map.modelData.rows
                    ground: Theme.hover
                    ink: Theme.accent
                    peak: Theme.dark ? "#ff5c47" : "#dc2a12"
                    Accessible.role: Accessible.Chart
                    Accessible.name: map.modelData.title + ": " + map.modelData.verdict

                    HoverTip {
                        text: "Each row is a region, in key order. The stronger the colour, the larger its share of that moment's rows. One red line is a hotspot: one server does the work."
                    }
                }
                RowLayout {
                    Axis {
                        Layout.fillWidth: true
                        text: "↓ " + map.modelData.rows + (map.modelData.rows === 1 ? " region" : " regions")
                    }
                    Axis {
                        text: "time →"
                    }
                }
            }
        }
    }
}
