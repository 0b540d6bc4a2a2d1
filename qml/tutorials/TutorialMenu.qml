pragma ComponentBehavior: Bound
import QtQuick
import Rowsmith

PopupMenu {
    id: menu

    title: "Tutorials"
    implicitWidth: 320

    Repeater {
        model: Tutor.tutorials

        MenuEntry {
            required property var row

            text: row.number + ". " + row.title
            icon.name: row.finished ? "check" : ""
            onTriggered: Tutor.start(row.name)
        }
    }
    MenuRule {}
    MenuEntry {
        text: "Open a tutorial's file…"
        icon.name: "folder"
        onTriggered: chooser.open()

        FileChooser {
            id: chooser

            title: "Open a tutorial"
            nameFilters: ["Tutorials (*.json)"]
            onChosen: file => Tutor.startFile(file)
        }
    }
}
