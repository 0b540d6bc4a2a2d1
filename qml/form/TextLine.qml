import QtQuick
import QtQuick.Layouts
import Rowsmith

FormLine {
    id: line

    LineLabel {
        line: line
    }
    BoundText {
        objectName: line.row.label + " field"
        Layout.fillWidth: true
        label: line.row.label
        value: line.row.value
        placeholderText: line.row.placeholder ?? ""
        Accessible.description: line.hint
        onEntered: typed => line.submitted(typed)
    }
    Paragraph {
        Layout.fillWidth: false
        Layout.preferredWidth: 290
        visible: text !== ""
        text: line.row.remark ?? ""
        font: Theme.smallFont
    }
}
