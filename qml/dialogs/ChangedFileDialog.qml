import QtQuick
import Rowsmith

Sheet {
    id: sheet

    title: Session.files.name + " has changed on disk"
    subtitle: "Another program has written the file since this window read it. Save under a new name to keep both."
    onRejected: Session.files.stay()
    onOpened: keepBoth.forceActiveFocus()
    buttons: [
        PushButton {
            objectName: "overwrite"
            text: "Replace the file"
            onClicked: {
                sheet.close();
                Session.files.overwrite();
            }
        },
        PushButton {
            objectName: "cancel"
            text: "Cancel"
            onClicked: sheet.reject()
        },
        PushButton {
            id: keepBoth

            objectName: "keepBoth"
            text: "Save as…"
            highlighted: true
            onClicked: {
                sheet.close();
                Commands.saveAs.trigger();
            }
        }
    ]
}
