import QtQuick
import QtQuick.Controls.Basic
import QtQuick.Layouts
import QtQuick.Templates as T
import Rowsmith

// Holds input back while Session.job runs. It shows itself only if the job takes a while.
Popup {
    id: popup

    parent: T.Overlay.overlay
    anchors.centerIn: parent
    width: 420
    padding: 20
    visible: Session.job.busy
    modal: true
    dim: false
    focus: true
    closePolicy: Popup.NoAutoClose
    opacity: 0
    onClosed: opacity = 0
    background: PopupGround {}
    contentItem: ColumnLayout {
        spacing: Theme.padding
        Keys.onEscapePressed: Session.job.cancel()

        PlainText {
            Layout.fillWidth: true
            text: Session.jobTitle.charAt(0).toUpperCase() + Session.jobTitle.slice(1)
            font: Theme.titleFont
        }
        Meter {
            Layout.fillWidth: true
            indeterminate: Session.job.fraction < 0 && popup.opacity > 0
            value: Session.job.fraction
        }
        RowLayout {
            PlainText {
                Layout.fillWidth: true
                text: Session.job.stage
                color: Theme.mutedText
            }
            PushButton {
                text: "Cancel"
                focus: true
                enabled: popup.opacity > 0
                onClicked: Session.job.cancel()
            }
        }
        Timer {
            interval: 250
            running: popup.visible
            onTriggered: popup.opacity = 1
        }
    }
}
