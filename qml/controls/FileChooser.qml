pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Dialogs
import Rowsmith

// Asks for a file to read or, if `saving`, to write; in which case it asks before a file is replaced,
// which Qt 6.4's own dialog does not.
Item {
    id: chooser

    property string title
    property bool saving: false
    property string suggestedName
    property string suffix
    property var nameFilters: []

    signal chosen(file: url)
    signal cancelled

    function open(): void {
        picker.createObject(chooser);
    }

    visible: false

    Component {
        id: picker

        FileDialog {
            title: chooser.title
            fileMode: chooser.saving ? FileDialog.SaveFile : FileDialog.OpenFile
            defaultSuffix: chooser.suffix
            nameFilters: chooser.nameFilters
            currentFolder: Session.files.folder
            onAccepted: {
                if (chooser.saving && Session.files.exists(selectedFile))
                    question.createObject(chooser, {
                        "file": selectedFile
                    });
                else
                    chooser.chosen(selectedFile);
                destroy();
            }
            onRejected: {
                chooser.cancelled();
                destroy();
            }
            Component.onCompleted: {
                if (chooser.saving)
                    selectedFile = Session.files.folder + "/" + encodeURIComponent(chooser.suggestedName);
                open();
            }
        }
    }
    Component {
        id: question

        Sheet {
            id: sheet

            required property url file

            visible: true
            title: "Replace " + decodeURIComponent(String(file).split("/").pop()) + "?"
            subtitle: "A file of this name exists. What it holds now will be lost."
            onAccepted: chooser.chosen(file)
            onRejected: chooser.cancelled()
            onClosed: destroy()
            buttons: [
                PushButton {
                    text: "Cancel"
                    onClicked: sheet.reject()
                },
                PushButton {
                    text: "Replace"
                    highlighted: true
                    onClicked: sheet.accept()
                }
            ]
        }
    }
}
