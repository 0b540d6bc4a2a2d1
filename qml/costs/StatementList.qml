pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Rowsmith

// The workload, with each statement's rate and its share of the estimated cost.
ColumnLayout {
    id: pane

    required property WorkloadModel workload

    signal addWanted

    spacing: 0

    RowLayout {
        Layout.margins: Theme.tight
        spacing: 0

        PushButton {
            objectName: "addQuery"
            text: "Add"
            tip: "Add a statement"
            icon.name: "add"
            flat: true
            onClicked: pane.addWanted()
        }
        Item {
            Layout.fillWidth: true
        }
        PushButton {
            text: "Verify"
            tip: "Check every row and every answer against SQL's"
            icon.name: "check"
            flat: true
            onClicked: Session.openForm("verify")
        }
        IconButton {
            id: more

            text: "More about the workload"
            icon.name: "more"
            onClicked: menu.popup(more, 0, height)
        }
    }
    ListPane {
        id: list

        Layout.fillWidth: true
        Layout.fillHeight: true
        bottomMargin: Theme.tight
        model: pane.workload.lines
        currentIndex: pane.workload.current
        activeFocusOnTab: true
        Accessible.name: "Statements"
        Keys.onUpPressed: pane.workload.choose(pane.workload.current - 1)
        Keys.onDownPressed: pane.workload.choose(pane.workload.current + 1)
        Keys.onDeletePressed: pane.workload.remove()

        delegate: ListRow {
            id: line

            required property var row
            required property int index

            function choose(): void {
                list.forceActiveFocus();
                pane.workload.choose(index);
            }

            objectName: "statement" + index
            x: Theme.tight
            width: list.width - 2 * x
            text: row.name
            detail: row.error || (row.time + " each, " + row.rate + ": " + row.shareText + " of the workload's estimated time")
            highlighted: index === pane.workload.current
            focusPolicy: Qt.NoFocus
            onClicked: choose()

            Rectangle {
                objectName: "touched" + line.index
                x: -2
                y: 4
                width: 3
                height: parent.height - 2 * y
                radius: 1.5
                visible: line.row.touched
                color: Theme.accent
            }
            HoverTip {
                text: line.detail
            }
            TapHandler {
                acceptedButtons: Qt.RightButton
                onTapped: {
                    line.choose();
                    menu.popup();
                }
            }

            contentItem: GridLayout {
                columns: 3
                rowSpacing: 0
                columnSpacing: 6

                PlainText {
                    Layout.fillWidth: true
                    Layout.columnSpan: 2
                    text: line.row.name
                    color: line.row.touched ? Theme.accent : Theme.text
                    font: line.row.touched ? Theme.strongFont : Theme.bodyFont
                }
                PlainText {
                    Layout.alignment: Qt.AlignRight
                    text: line.row.error ? "cannot run" : line.row.time
                    color: line.row.error ? Theme.error : Theme.mutedText
                    font: Theme.smallFont
                }
                PlainText {
                    Layout.preferredWidth: 52
                    text: line.row.rate
                    color: Theme.faintText
                    font: Theme.smallFont
                }
                Meter {
                    Layout.fillWidth: true
                    implicitWidth: 20
                    implicitHeight: 4
                    opacity: line.row.error ? 0 : 1
                    value: line.row.share
                    ink: Theme.series[line.row.writes ? 2 : 0]
                    Accessible.ignored: true
                }
                PlainText {
                    Layout.preferredWidth: 52
                    Layout.alignment: Qt.AlignRight
                    text: line.row.shareText.replace("under ", "<").replace("over ", ">")
                    color: Theme.faintText
                    font: Theme.smallFont
                    horizontalAlignment: Text.AlignRight
                }
            }
        }
    }
    PopupMenu {
        id: menu

        MenuEntry {
            text: "Duplicate this statement"
            icon.name: "copy"
            onTriggered: pane.workload.duplicate()
        }
        MenuEntry {
            text: "Delete this statement"
            icon.name: "trash"
            keys: "Del"
            onTriggered: pane.workload.remove()
        }
        MenuRule {}
        MenuEntry {
            text: "Load a query file or a log…"
            icon.name: "import"
            onTriggered: Session.openForm("workloadFiles")
        }
        MenuEntry {
            text: "Sample size and seed…"
            icon.name: "settings"
            onTriggered: Session.openForm("sample")
        }
    }
}
