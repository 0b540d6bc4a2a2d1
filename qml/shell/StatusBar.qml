import QtQuick
import QtQuick.Layouts
import Rowsmith

Rectangle {
    id: bar

    required property StatusModel status

    component Entry: PushButton {
        flat: true
        font: Theme.smallFont
        focusPolicy: Qt.TabFocus
        implicitHeight: 24
    }

    implicitHeight: 28
    color: Theme.window

    RowLayout {
        anchors.fill: parent
        anchors.leftMargin: Theme.padding
        anchors.rightMargin: Theme.padding
        spacing: Theme.tight

        PlainText {
            Layout.rightMargin: Theme.gap
            text: bar.status.source
            color: Theme.mutedText
            font: Theme.smallFont
        }
        Entry {
            text: bar.status.errors === 1 ? "1 error" : bar.status.errors + " errors"
            icon.name: bar.status.errors > 0 ? "error" : "success"
            ink: bar.status.errors > 0 ? Theme.error : Theme.mutedText
            onClicked: Session.showPage("Findings")
        }
        Entry {
            visible: bar.status.warnings > 0
            text: bar.status.warnings === 1 ? "1 warning" : bar.status.warnings + " warnings"
            icon.name: "warning"
            ink: Theme.warning
            onClicked: Session.showPage("Findings")
        }
        Entry {
            visible: bar.status.skipped.length > 0
            text: bar.status.skipped.length + " skipped in the import"
            icon.name: "note"
            ink: Theme.mutedText
            onClicked: Session.openDialog("SkippedDialog")
        }
        Item {
            Layout.fillWidth: true
        }
        Badge {
            visible: text !== ""
            text: bar.status.caveat
            ink: Theme.error
        }
        Entry {
            objectName: "workloadCost"
            visible: bar.status.cost !== "" || bar.status.caveat === ""
            text: bar.status.cost ? "Workload: " + bar.status.cost + " a statement" : "Add queries to see what the design costs"
            tip: bar.status.cost ? "The mean time of a statement, weighted by how often each runs, at the declared size" : ""
            icon.name: "clock"
            onClicked: Session.showPage("Queries")
        }
        Badge {
            visible: text !== ""
            text: bar.status.trend
            iconName: bar.status.improved ? "arrow-down" : "arrow-up"
            ink: bar.status.improved ? Theme.success : Theme.warning
        }
        Entry {
            visible: bar.status.storage !== ""
            text: "Storage: " + bar.status.storage
            tip: "On disk, for one replica, at the declared size"
            icon.name: "database"
            onClicked: Session.showPage("Compare")
        }
        Badge {
            visible: bar.status.storage !== ""
            text: "estimated"
        }
    }
}
