import QtQuick
import QtQuick.Layouts
import Rowsmith

// What a run gave: its plan, rows, cost and blocks, over a line that sums it up.
ColumnLayout {
    id: view

    required property RunModel runner
    property bool besideEditor
    readonly property var report: runner.report
    readonly property bool ran: report.summary !== undefined
    readonly property string shown: runner.error === "" && (ran || tabs.current === "Plan" || tabs.current === "Code") ? tabs.current : ""

    spacing: 0

    RowLayout {
        Layout.margins: Theme.tight
        spacing: 0

        ViewTabs {
            id: tabs

            names: ["Plan", "Rows", "Cost", "Blocks", "Code"]
        }
        Item {
            Layout.fillWidth: true
        }
        PushButton {
            Layout.fillWidth: true
            Layout.maximumWidth: implicitWidth
            objectName: "sampleButton"
            text: view.report.sample ?? "Sample"
            tip: "The sample that this is measured on. Click to change its size or seed."
            icon.name: "database"
            ink: Theme.mutedText
            flat: true
            font: Theme.smallFont
            onClicked: Session.openForm("sample")
        }
    }
    Item {
        Layout.fillWidth: true
        Layout.fillHeight: true
        clip: true

        PlanDiagram {
            anchors.fill: parent
            visible: view.shown === "Plan"
            steps: view.report.steps ?? []
            sides: view.report.sides ?? []
        }
        ResultTable {
            anchors.fill: parent
            visible: view.shown === "Rows"
            table: visible && view.report.table ? view.report.table : ({})
        }
        CostTable {
            anchors.fill: parent
            visible: view.shown === "Cost"
            lines: visible && view.report.costs ? view.report.costs : []
        }
        RegionList {
            anchors.fill: parent
            visible: view.shown === "Blocks"
            model: view.runner.blocks
            emptyText: "This statement reads nothing from HBase."
        }
        CodeView {
            anchors.fill: parent
            anchors.margins: Theme.gap
            anchors.topMargin: 0
            anchors.bottomMargin: Theme.tight
            visible: view.shown === "Code"
            statement: view.runner.statement
            withSql: !view.besideEditor
        }
        EmptyState {
            visible: view.runner.error !== ""
            iconName: parent.height > 130 ? "blocked" : ""
            title: "It cannot run"
            text: view.runner.error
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
            job: view.runner.job
        }
        RowLayout {
            anchors.fill: parent
            visible: !progress.visible
            spacing: 6

            PlainText {
                id: summary

                Layout.fillWidth: true
                objectName: "runSummary"
                text: view.ran ? view.report.summary.text : view.runner.job.busy || view.runner.error ? "" : "Stopped. Run starts it again."
                font: Theme.smallFont

                HoverTip {
                    text: summary.truncated ? summary.text : ""
                }
            }
            ChangeBadge {
                figure: view.report.summary ?? ({})
            }
            Badge {
                visible: view.ran
                text: "measured"
            }
        }
    }
}
