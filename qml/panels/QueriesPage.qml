import QtQuick
import QtQuick.Controls.Basic
import Rowsmith

Item {
    id: page

    function add(): void {
        workload.add();
        editor.edit();
    }

    WorkloadModel {
        id: workload

        objectName: "workload"
        session: Session
    }
    RunModel {
        id: runner

        objectName: "runner"
        session: Session
        showing: page.visible
        statement: workload.current
    }
    EmptyState {
        visible: workload.current < 0
        iconName: "code"
        title: "Which queries must be fast?"
        text: "An HBase design is only good or bad for a workload. Add the statements that matter, and each shows its rows, its plan and its cost."

        PushButton {
            objectName: "writeQuery"
            text: "Write a query"
            icon.name: "add"
            highlighted: true
            onClicked: page.add()
        }
        PushButton {
            objectName: "loadQueries"
            text: "Load a query file or a log…"
            icon.name: "import"
            onClicked: Session.openForm("workloadFiles")
        }
    }
    Splitter {
        anchors.fill: parent
        visible: workload.current >= 0

        StatementList {
            SplitView.preferredWidth: Math.round(Math.min(320, page.width * 0.23))
            SplitView.minimumWidth: 160
            workload: workload
            onAddWanted: page.add()
        }
        Splitter {
            id: parts

            SplitView.fillWidth: true
            orientation: page.height > 400 ? Qt.Vertical : Qt.Horizontal

            StatementEditor {
                id: editor

                SplitView.preferredWidth: Math.round(page.width * 0.32)
                SplitView.preferredHeight: Math.round(Math.min(220, page.height * 0.38))
                SplitView.minimumWidth: 240
                SplitView.minimumHeight: 110
                workload: workload
                runner: runner
            }
            RunView {
                SplitView.fillWidth: true
                SplitView.fillHeight: true
                SplitView.minimumWidth: 240
                besideEditor: parts.orientation === Qt.Horizontal
                runner: runner
            }
        }
    }
}
