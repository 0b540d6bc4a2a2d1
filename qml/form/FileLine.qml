pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Dialogs
import QtQuick.Layouts
import Rowsmith

FormLine {
    id: line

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
        onClicked: chooser.open()
    }
    IconButton {
        visible: line.row.folders
        text: "Choose a folder for " + line.row.label
        icon.name: "folder"
        flat: false
        onClicked: folderPicker.createObject(line)
    }
    FileChooser {
        id: chooser

        title: line.row.label
        onChosen: file => line.submitted(file)
    }
    Component {
        id: folderPicker

        FolderDialog {
            title: line.row.label
            currentFolder: Session.files.folder
            onAccepted: {
                line.submitted(selectedFolder);
                destroy();
            }
            onRejected: destroy()
            Component.onCompleted: open()
        }
    }
}
