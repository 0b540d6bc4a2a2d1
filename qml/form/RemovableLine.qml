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
        text: "Delete: " + line.row.label
        icon.name: "trash"
        onClicked: line.submitted(true)
    }
}
