import QtQuick
import QtQuick.Controls.Basic
import QtQuick.Layouts
import Rowsmith

ApplicationWindow {
    id: window

    property bool mayClose: false

    width: Math.min(Session.recall("windowWidth", 1600), Screen.desktopAvailableWidth)
    height: Math.min(Session.recall("windowHeight", 960), Screen.desktopAvailableHeight)
    minimumWidth: 960
    minimumHeight: 600
    visible: true
    title: Session.document.open ? Session.files.name + (Session.document.modified ? " •" : "") + " - Rowsmith" : "Rowsmith"
    color: Theme.window
    font: Theme.bodyFont
    // For the parts of Qt's controls that ours do not replace.
    palette.window: Theme.surface
    palette.windowText: Theme.text
    palette.base: Theme.surface
    palette.text: Theme.text
    palette.button: Theme.hover
    palette.buttonText: Theme.text
    palette.light: Theme.accentSoft
    palette.midlight: Theme.hover
    palette.mid: Theme.strongBorder
    palette.dark: Theme.mutedText
    palette.highlight: Theme.accent
    palette.highlightedText: Theme.accentText
    Component.onCompleted: {
        Commands.parent = contentItem;
        Tutor.attach(Session, window);
    }
    onClosing: close => {
        Session.remember("windowWidth", width);
        Session.remember("windowHeight", height);
        if (mayClose || !Session.document.modified)
            return;
        close.accepted = false;
        Session.files.requestQuit();
    }

    ColumnLayout {
        anchors.fill: parent
        spacing: 0

        TopBar {
            Layout.fillWidth: true
        }
        Divider {}
        // By file name, so that the start page does not wait for the workspace to compile.
        Loader {
            Layout.fillWidth: true
            Layout.fillHeight: true
            Layout.rightMargin: Tutor.running && !Session.document.open ? Tutor.cardWidth : 0
            focus: true
            source: Session.document.open ? "Workspace.qml" : "StartPage.qml"
        }
    }
    FileDrop {
        anchors.fill: parent
    }
    Loader {
        source: Tutor.running ? "TutorialLayer.qml" : ""
    }
    Binding {
        target: Tutor
        property: "cardWidth"
        value: Tutor.running ? Math.round(Math.max(336, Math.min(440, window.width * 0.23))) : 0
    }
    Toast {}
    JobPopup {}
    DialogHost {}
    Shortcut {
        sequence: "Ctrl+Y"
        onActivated: Commands.redo.trigger()
    }
    Connections {
        target: Session.files

        function onQuitAllowed(): void {
            window.mayClose = true;
            window.close();
        }
    }
}
