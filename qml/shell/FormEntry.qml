import QtQuick
import Rowsmith

// Opens a FormDialog on the open project.
MenuEntry {
    required property string kind

    enabled: Session.document.open
    onTriggered: Session.openForm(kind)
}
