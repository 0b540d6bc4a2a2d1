import QtQuick
import QtQuick.Layouts
import Rowsmith

// A worker's progress, with a button to stop it. Work that ends at once never shows.
RowLayout {
    id: bar

    required property Worker job
    property bool slow: false

    visible: job.busy && slow
    spacing: Theme.gap

    Timer {
        interval: 250
        running: bar.job.busy
        onTriggered: bar.slow = true
    }
    Connections {
        target: bar.job

        function onBusyChanged(): void {
            bar.slow = false;
        }
    }
    PlainText {
        Layout.maximumWidth: 240
        text: (bar.job.stage || "Working") + "…"
        color: Theme.mutedText
        font: Theme.smallFont
    }
    Meter {
        Layout.fillWidth: true
        indeterminate: bar.job.fraction < 0
        value: bar.job.fraction
        Accessible.name: bar.job.stage
    }
    PushButton {
        implicitHeight: 22
        text: "Stop"
        icon.name: "stop"
        flat: true
        font: Theme.smallFont
        onClicked: bar.job.cancel()
    }
}
