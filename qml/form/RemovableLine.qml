import QtQuick
import Rowsmith

FormLine {
    id: line

    Icon {
        name: line.row.value
        color: Theme.faintText
    }
    Paragraph {
        text: line.row.label
        color: Theme.text
    }
    IconButton {
        visible: line.row.editing !== undefined
        checked: line.row.editing ?? false
        text: "Change: " + line.row.label
        icon.name: "edit"
        onClicked: line.submitted("edit")
    }
    IconButton {
        text: "Delete: " + line.row.label
        icon.name: "trash"
        onClicked: line.submitted(true)
    }
}
