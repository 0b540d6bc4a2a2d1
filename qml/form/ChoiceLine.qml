import QtQuick
import QtQuick.Layouts
import Rowsmith

FormLine {
    id: line

    LineLabel {
        line: line
    }
    BoundChoice {
        Layout.fillWidth: true
        label: line.row.label
        choices: line.row.choices
        chosen: line.row.value
        displayText: currentIndex < 0 ? line.row.placeholder ?? "" : currentText
        Accessible.description: line.hint
        onPicked: index => line.submitted(index)
    }
}
