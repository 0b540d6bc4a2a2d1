import QtQuick
import Rowsmith

FormLine {
    id: line

    Paragraph {
        text: line.row.label
        color: Theme.tones[line.row.value]
        font: Theme.smallFont
    }
}
