import QtQuick
import Rowsmith

Sheet {
    id: sheet

    title: "Save " + Session.files.name + " first?"
    subtitle: "It has changes that are not saved."
    onRejected: Session.files.stay()
    onAccepted: Session.files.saveAndGoOn()
    onOpened: save.forceActiveFocus()
    buttons: [
        PushButton {
            objectName: "discard"
            text: "Don't save"
            onClicked: {
                sheet.close();
                Session.files.discardAndGoOn();
            }
        },
        PushButton {
            objectName: "cancel"
            text: "Cancel"
            onClicked: sheet.reject()
        },
        PushButton {
            id: save

            objectName: "save"
            text: "Save"
            highlighted: true
            onClicked: sheet.accept()
        }
    ]
}
