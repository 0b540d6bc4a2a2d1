pragma ComponentBehavior: Bound
import QtQuick
import Rowsmith

// What can be done with the selection. Its children follow that.
PopupMenu {
    id: menu

    SelectionActions {
        id: selection

        session: Session
    }
    Instantiator {
        model: selection.actions
        delegate: MenuEntry {
            required property var row
            required property int index

            text: row.label
            icon.name: row.value
            keys: row.keys ?? ""
            onTriggered: {
                menu.dismiss();
                selection.actions.submit(index, true);
            }
        }
        onObjectAdded: (index, object) => menu.insertItem(index, object as Item)
        onObjectRemoved: (index, object) => menu.removeItem(object as Item)
    }
}
