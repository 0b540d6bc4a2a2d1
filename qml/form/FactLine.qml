import QtQuick
import QtQuick.Layouts
import Rowsmith

FormLine {
    id: line

    LineLabel {
        Layout.alignment: Qt.AlignTop
        line: line
    }
    Paragraph {
        text: line.row.value
        color: Theme.text
        font: Theme.smallFont
    }
}
