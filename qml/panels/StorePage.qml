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
        horizontalPadding: 5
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
        title: store.htables.count > 0 ? "Nothing is stored in HBase" : "Nothing is stored yet"
        text: "Drag a table into the design, and its size, its files and its load show here."
    }
    Splitter {
        anchors.fill: parent
        visible: store.current >= 0

        HTableSizes {
            SplitView.preferredWidth: Math.round(Math.min(600, page.width * 0.43))
            SplitView.minimumWidth: 380
            store: store
        }
        ColumnLayout {
            SplitView.fillWidth: true
            SplitView.minimumWidth: 240
            clip: true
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
                        objectName: "storeWrite"
                        text: "Write"
                        tip: "Put some rows again"
                        onClicked: store.write()
                    }
                    Tool {
                        objectName: "storeFlush"
                        text: "Flush"
                        tip: "Write each MemStore to a new file"
                        onClicked: store.flush()
                    }
                    Tool {
                        objectName: "storeCompact"
                        text: "Compact"
                        tip: "Merge each family's files into one"
                        onClicked: store.compact()
                    }
                    Tool {
                        objectName: "storeSplit"
                        text: "Split"
                        tip: "Halve the largest region"
                        onClicked: store.split()
                    }
                    Tool {
                        objectName: "storeCrash"
                        text: "Crash"
                        tip: "Lose all that is in memory, and recover it from the log"
                        onClicked: store.crash()
                    }
                }
                Tool {
                    objectName: "addSalt"
                    visible: store.saltWanted
                    text: "Add a salt"
                    tip: "Start each row key with a small hash of itself, so that neighbouring keys go to different servers. A range scan must then read every bucket. It can be undone."
                    icon.name: "bolt"
                    onClicked: store.addSalt()
                }
                IconButton {
                    objectName: "storeReset"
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
                StoreRegions {
                    anchors.fill: parent
                    visible: tabs.current === "Regions" && store.error === ""
                    store: store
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
                        text: store.heatWanted ? "The workload on " + store.name + ", cut into regions as if it had grown" : tabs.current === "Regions" && store.outcome || "A copy of the sample to try things on. Your project stays as it is."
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
