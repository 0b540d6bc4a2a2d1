import QtQuick
import QtQuick.Layouts
import Rowsmith

FormLine {
    id: line

    function browse(folders: bool): void {
        chooser.folders = folders;
        chooser.open();
    }

    LineLabel {
        line: line
    }
    BoundText {
        Layout.fillWidth: true
        objectName: line.row.label + " field"
        label: line.row.label
        value: line.row.value
        placeholderText: line.row.placeholder
        onEntered: typed => line.submitted(typed)
    }
    IconButton {
        text: "Choose a file for " + line.row.label
        icon.name: "file"
        flat: false
        onClicked: line.browse(false)
    }
    IconButton {
        visible: line.row.folders
        text: "Choose a folder for " + line.row.label
        icon.name: "folder"
        flat: false
        onClicked: line.browse(true)
    }
    FileChooser {
        id: chooser

        title: line.row.label
        saving: line.row.saving
        suggestedName: saving ? line.row.value.split("/").pop() : ""
        onChosen: file => line.submitted(file)
    }
}
