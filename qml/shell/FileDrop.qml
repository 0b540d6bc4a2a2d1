import QtQuick
import Rowsmith

// Opens a file that is dropped anywhere on the window.
DropArea {
    id: area

    keys: ["text/uri-list"]
    enabled: !Session.job.busy
    // A file manager goes by the last answer that it got, and may delete a file that it thinks has moved.
    onPositionChanged: drag => drag.accept(Qt.CopyAction)
    onDropped: drop => {
        drop.accept(Qt.CopyAction);
        if (drop.urls.length === 1)
            Session.files.open(drop.urls[0]);
        else
            Session.notify("Drop one file at a time.");
    }

    Rectangle {
        anchors.fill: parent
        visible: area.containsDrag
        color: Theme.accentSoft
        opacity: 0.94
        border.color: Theme.accent
        border.width: 3

        EmptyState {
            iconName: "import"
            ink: Theme.accent
            title: "Drop to open or import"
            text: "A project, a SQL script or dump, a SQLite database, or a diagram."
        }
    }
}
