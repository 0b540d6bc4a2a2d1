import QtQuick
import QtQuick.Layouts
import Rowsmith

// One column in the editor of the source.
FormLine {
    id: line

    function change(field: string, value: var): void {
        submitted({
            "field": field,
            "value": value
        });
    }

    Icon {
        name: line.row.value.key ? "key" : "column"
        color: line.row.value.key ? Theme.primaryKey : Theme.faintText
    }
    BoundText {
        Layout.fillWidth: true
        objectName: line.row.label + " name"
        label: "Name of " + line.row.label
        value: line.row.label
        onEntered: typed => line.change("name", typed)
    }
    BoundText {
        Layout.fillWidth: true
        objectName: line.row.label + " type"
        label: "Type of " + line.row.label
        value: line.row.value.type
        font: Theme.codeFont
        onEntered: typed => line.change("type", typed)
    }
    CheckField {
        text: "May be NULL"
        font: Theme.smallFont
        checked: line.row.value.nullable
        enabled: !line.row.value.key
        onToggled: {
            const wanted = checked;
            checked = Qt.binding(() => line.row.value.nullable);
            line.change("nullable", wanted);
        }
    }
    IconButton {
        text: "Delete " + line.row.label
        icon.name: "trash"
        onClicked: line.change("remove", true)
    }
}
