pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Controls.Basic
import QtQuick.Layouts
import Rowsmith

Item {
    id: page

    component Tool: PushButton {
        ink: Theme.accent
        flat: true
        font: Theme.smallFont
        horizontalPadding: 6
    }

    StoreModel {
        id: store

        objectName: "store"
        session: Session
        heatWanted: tabs.current === "Heat map"
        showing: page.visible
    }
    EmptyState {
        visible: store.current < 0
        iconName: "database"
        title: "Nothing is stored yet"
        text: "Drag a table into the design, and its size, its files and its load show here."
    }
    Splitter {
        anchors.fill: parent
        visible: store.current >= 0

        HTableSizes {
            SplitView.preferredWidth: Math.round(Math.min(600, page.width * 0.46))
            SplitView.minimumWidth: 380
            store: store
        }
        ColumnLayout {
            SplitView.fillWidth: true
            SplitView.minimumWidth: 240
            spacing: 0

            RowLayout {
                Layout.margins: Theme.tight
                spacing: 0

                ViewTabs {
                    id: tabs

                    names: ["Heat map", "Regions", "Console"]
                }
                Item {
                    Layout.fillWidth: true
                }
                Row {
                    visible: tabs.current === "Regions"

                    Tool {
                        text: "Write"
                        tip: "Put some rows again"
                        onClicked: store.write()
                    }
                    Tool {
                        text: "Flush"
                        tip: "Write each MemStore to a new file"
                        onClicked: store.flush()
                    }
                    Tool {
                        text: "Compact"
                        tip: "Merge each family's files into one"
                        onClicked: store.compact()
                    }
                    Tool {
                        text: "Split"
                        tip: "Halve the largest region"
                        onClicked: store.split()
                    }
                }
                IconButton {
                    text: "Load the sample afresh"
                    icon.name: "refresh"
                    onClicked: store.reset()
                }
            }
            Item {
                Layout.fillWidth: true
                Layout.fillHeight: true
                clip: true

                HeatMaps {
                    anchors.fill: parent
                    visible: tabs.current === "Heat map"
                    maps: store.heat
                }
                RegionList {
                    anchors.fill: parent
                    visible: tabs.current === "Regions" && store.error === ""
                    model: store.regions
                }
                StoreConsole {
                    anchors.fill: parent
                    visible: tabs.current === "Console" && store.error === ""
                    store: store
                }
                EmptyState {
                    visible: store.error !== ""
                    title: store.name + " could not be stored"
                    text: store.error
                }
            }
            Divider {}
            Item {
                Layout.fillWidth: true
                Layout.leftMargin: Theme.padding
                Layout.rightMargin: Theme.gap
                implicitHeight: 26

                JobBar {
                    id: progress

                    anchors.fill: parent
                    job: store.job
                }
                RowLayout {
                    anchors.fill: parent
                    visible: !progress.visible

                    PlainText {
                        id: words

                        Layout.fillWidth: true
                        objectName: "storeOutcome"
                        text: store.heatWanted ? "The workload on " + store.name + ", cut into regions as if it had grown" : store.outcome || "A copy of the sample to try things on. Your project stays as it is."
                        font: Theme.smallFont

                        HoverTip {
                            text: words.truncated ? words.text : ""
                        }
                    }
                    Badge {
                        visible: store.heatWanted
                        text: "measured"
                    }
                }
            }
        }
    }
}
