import QtQuick
import QtQuick.Layouts
import Rowsmith

FormLine {
    id: line

    LineLabel {
        line: line
    }
    TextBox {
        Layout.fillWidth: true
        label: line.row.label
        text: line.row.value
        placeholderText: line.row.placeholder ?? ""
        autoScroll: activeFocus
        Accessible.description: line.hint
        onEditingFinished: {
            const typed = text;
            text = Qt.binding(() => line.row.value);
            if (typed !== line.row.value)
                line.submitted(typed);
        }
    }
}
