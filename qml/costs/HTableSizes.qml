pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Rowsmith

// Each HTable's estimated size and load in production, and then the size of what lies outside HBase.
ColumnLayout {
    id: pane

    required property StoreModel store
    readonly property int figureWidth: Window.width > 1600 ? 72 : 60
    readonly property var headings: [["Rows", "HBase rows"], ["Size", "On disk, for one replica"], ["Regions", "Ranges of keys, each served by one server"], ["Widest", "The largest row, going by the skew"], ["Load", "Reads and written rows on each server that holds it, if they spread evenly"]]

    spacing: 0

    RowLayout {
        Layout.leftMargin: Theme.padding
        Layout.rightMargin: Theme.padding
        Layout.preferredHeight: 30
        Layout.fillHeight: false
        spacing: 0

        Badge {
            text: "estimated"
        }
        Item {
            Layout.fillWidth: true
        }
        Repeater {
            model: pane.headings

            PlainText {
                id: heading

                required property var modelData

                Layout.preferredWidth: pane.figureWidth
                text: modelData[0]
                color: Theme.mutedText
                font: Theme.smallFont
                horizontalAlignment: Text.AlignRight

                HoverTip {
                    text: heading.modelData[1]
                }
            }
        }
    }
    ListPane {
        id: list

        Layout.fillWidth: true
        Layout.fillHeight: true
        model: pane.store.htables
        currentIndex: pane.store.current
        activeFocusOnTab: true
        Accessible.name: "HTables"
        Keys.onUpPressed: pane.store.choose(pane.store.current - 1)
        Keys.onDownPressed: pane.store.choose(pane.store.current + 1)

        delegate: ListRow {
            id: line

            required property var row
            required property int index

            objectName: "stored " + row.name
            x: Theme.tight
            width: list.width - 2 * x
            implicitHeight: 24
            text: row.name
            detail: row.figures.map((figure, column) => pane.headings[column][0] + " " + figure).join(", ")
            enabled: row.outside === ""
            highlighted: index === pane.store.current
            focusPolicy: Qt.NoFocus
            onClicked: {
                list.forceActiveFocus();
                pane.store.choose(index);
            }

            contentItem: RowLayout {
                spacing: 0

                PlainText {
                    Layout.fillWidth: true
                    text: line.text
                }
                Repeater {
                    model: line.row.figures

                    PlainText {
                        required property string modelData

                        Layout.preferredWidth: pane.figureWidth
                        text: modelData
                        color: Theme.mutedText
                        font: Theme.smallFont
                        horizontalAlignment: Text.AlignRight
                    }
                }
                PlainText {
                    Layout.preferredWidth: 3 * pane.figureWidth
                    visible: text !== ""
                    text: line.row.outside
                    color: Theme.faintText
                    font: Theme.smallFont
                    horizontalAlignment: Text.AlignRight
                }
            }
        }
    }
    Divider {}
    RowLayout {
        Layout.leftMargin: Theme.padding
        Layout.rightMargin: Theme.tight
        Layout.preferredHeight: 26
        Layout.fillHeight: false
        spacing: 0

        PlainText {
            Layout.fillWidth: true
            text: pane.store.servers
            font: Theme.smallFont
        }
        IconButton {
            implicitHeight: 24
            text: "Sizes in production…"
            icon.name: "chart"
            onClicked: Session.openForm("sizes")
        }
        IconButton {
            implicitHeight: 24
            text: "The cluster's hardware…"
            icon.name: "settings"
            onClicked: Session.openForm("hardware")
        }
    }
}
