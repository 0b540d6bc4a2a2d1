import QtQuick
import Rowsmith

// Asks for a file or a folder to read or, if `saving`, to write; in which case it asks before a file is replaced.
// Qt 6.4's own dialog does not, and labels its Save button Open.
Item {
    id: chooser

    property string title
    property bool saving: false
    property bool folders: false
    property string suggestedName
    property string suffix
    property var nameFilters: []

    signal chosen(file: url)
    signal cancelled

    function open(): void {
        Session.openDialog("FileSheet", {
            "chooser": chooser
        });
    }

    visible: false
}
