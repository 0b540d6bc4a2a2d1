import QtQuick
import QtQuick.Layouts
import Rowsmith

FormLine {
    id: line

    CheckField {
        Layout.fillWidth: true
        text: line.row.label
        font: Theme.smallFont
        checked: line.row.value
        Accessible.description: line.hint
        onToggled: {
            const wanted = checked;
            checked = Qt.binding(() => line.row.value);
            line.submitted(wanted);
        }

        HoverTip {
            text: line.hint
        }
    }
}
