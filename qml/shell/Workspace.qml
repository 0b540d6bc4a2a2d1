import QtQuick
import QtQuick.Controls.Basic
import QtQuick.Layouts
import Rowsmith

// The window while a project is open.
ColumnLayout {
    id: workspace

    spacing: 0
    Component.onDestruction: {
        Session.remember("inspectorWidth", inspector.SplitView.preferredWidth);
    }

    StatusModel {
        id: status

        session: Session
    }
    Splitter {
        Layout.fillWidth: true
        Layout.fillHeight: true

        Splitter {
            SplitView.fillWidth: true
            SplitView.minimumWidth: 600
            orientation: Qt.Vertical

            Canvases {
                SplitView.fillHeight: true
                SplitView.minimumHeight: 120
            }
            BottomPanel {
                SplitView.preferredHeight: Math.round(workspace.height * (tall ? 0.72 : 0.34))
                SplitView.minimumHeight: 120
                visible: Commands.panel.checked
                status: status
                onTallChanged: SplitView.preferredHeight = Math.round(workspace.height * (tall ? 0.72 : 0.34))
            }
        }
        // A tutorial's card stands beneath the inspector.
        Rectangle {
            id: inspector

            SplitView.preferredWidth: Session.recall("inspectorWidth", 312)
            SplitView.minimumWidth: Math.max(280, Tutor.cardWidth)
            SplitView.maximumWidth: Tutor.running ? Tutor.cardWidth : workspace.width
            visible: Commands.inspector.checked || Tutor.running
            color: Theme.surface

            Inspector {
                anchors.fill: parent
                anchors.bottomMargin: Tutor.running ? Tutor.cardHeight : 0
                visible: Commands.inspector.checked
            }
        }
    }
    Divider {}
    StatusBar {
        Layout.fillWidth: true
        status: status
    }
}
