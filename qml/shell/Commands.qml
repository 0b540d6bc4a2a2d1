pragma Singleton
import QtQuick
import QtQuick.Controls.Basic
import Rowsmith

// What menus, buttons and shortcuts do. One that needs a part of the window is connected there.
// It is an item because shortcuts work only for actions that stand in a window.
Item {
    readonly property Action open: Action {
        text: "Open or import…"
        icon.name: "folder"
        shortcut: "Ctrl+O"
    }
    readonly property Action paste: Action {
        text: "Import pasted text…"
        icon.name: "paste"
        shortcut: "Ctrl+Shift+V"
        onTriggered: Session.openDialog("PasteDialog")
    }
    readonly property Action save: Action {
        text: "Save"
        icon.name: "save"
        shortcut: "Ctrl+S"
        enabled: Session.document.open
        onTriggered: Session.files.save()
    }
    readonly property Action saveAs: Action {
        text: "Save as…"
        shortcut: "Ctrl+Shift+S"
        enabled: Session.document.open
    }
    readonly property Action exportDesign: Action {
        text: "Export…"
        icon.name: "export"
        shortcut: "Ctrl+E"
        enabled: Session.document.open
        onTriggered: Session.openForm("export")
    }
    readonly property Action close: Action {
        text: "Close project"
        shortcut: "Ctrl+W"
        enabled: Session.document.open
        onTriggered: Session.files.close()
    }
    readonly property Action quit: Action {
        text: "Quit"
        shortcut: "Ctrl+Q"
        onTriggered: Session.files.requestQuit()
    }
    readonly property Action undo: Action {
        text: ("Undo " + Session.document.undoText).trim()
        icon.name: "undo"
        shortcut: "Ctrl+Z"
        enabled: Session.document.undoText !== ""
        onTriggered: Session.document.undo()
    }
    readonly property Action redo: Action {
        text: ("Redo " + Session.document.redoText).trim()
        icon.name: "redo"
        shortcut: "Ctrl+Shift+Z"
        enabled: Session.document.redoText !== ""
        onTriggered: Session.document.redo()
    }
    readonly property Action find: Action {
        text: "Find a table or column…"
        icon.name: "search"
        shortcut: "Ctrl+F"
        enabled: Session.document.open
        onTriggered: Session.openDialog("FindDialog")
    }
    readonly property Action place: Action {
        text: "Add the selection to the design…"
        icon.name: "arrow-right"
        shortcut: "Ctrl+M"
        enabled: Session.document.open
        onTriggered: Session.openDialog("PlaceDialog")
    }
    readonly property Action keepInSql: Action {
        text: "Keep the selection in SQL"
        icon.name: "database"
        shortcut: "Ctrl+Shift+R"
        enabled: Session.document.open
    }
    readonly property Action addToSearchIndex: Action {
        text: "Add the selection to a search index"
        icon.name: "search"
        shortcut: "Ctrl+Shift+F"
        enabled: Session.document.open
    }
    readonly property Action advise: Action {
        text: "Suggest a design…"
        icon.name: "bolt"
        shortcut: "Ctrl+G"
        enabled: Session.document.open
        onTriggered: Session.openForm("advisor")
    }
    readonly property Action verify: Action {
        text: "Verify against SQL…"
        icon.name: "check"
        shortcut: "F6"
        enabled: Session.document.open
        onTriggered: Session.openForm("verify")
    }
    readonly property Action outside: Action {
        text: "Search indexes and SQL tables"
        icon.name: "outside"
        shortcut: "Ctrl+Shift+O"
        checkable: true
        checked: Session.outsideWanted
        enabled: Session.document.open
        onTriggered: Session.outsideWanted = checked
    }
    readonly property Action arrange: Action {
        text: "Arrange the tables"
        icon.name: "arrange"
        shortcut: "Ctrl+L"
        enabled: Session.document.open
    }
    readonly property Action fit: Action {
        text: "Fit the diagram"
        icon.name: "fit"
        shortcut: "Ctrl+0"
        enabled: Session.document.open
    }
    readonly property Action neighbours: Action {
        text: "Show only the selection's neighbours"
        icon.name: "focus"
        shortcut: "Ctrl+Shift+N"
        checkable: true
        enabled: Session.document.open
    }
    readonly property Action keysOnly: Action {
        text: "Collapse tables to their keys"
        icon.name: "collapse"
        shortcut: "Ctrl+Shift+K"
        checkable: true
        enabled: Session.document.open
    }
    readonly property Action inspector: Action {
        text: "Inspector"
        icon.name: "panel-right"
        shortcut: "Ctrl+I"
        checkable: true
        checked: true
        enabled: Session.document.open
    }
    readonly property Action panel: Action {
        text: "Bottom panel"
        icon.name: "panel-bottom"
        shortcut: "Ctrl+J"
        checkable: true
        checked: true
        enabled: Session.document.open
    }
    readonly property Action theme: Action {
        text: Theme.dark ? "Light theme" : "Dark theme"
        icon.name: Theme.dark ? "sun" : "moon"
        onTriggered: Theme.dark = !Theme.dark
    }
    readonly property Action help: Action {
        text: "Words, gestures and shortcuts"
        icon.name: "help"
        shortcut: "F1"
        onTriggered: Session.openDialog("HelpDialog")
    }
}
