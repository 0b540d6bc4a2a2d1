import QtQuick
import QtQuick.Layouts
import Rowsmith

// The label at the left of a line, with the line's hint as its tooltip.
PlainText {
    id: label

    required property FormLine line

    Layout.preferredWidth: line.labelWidth
    Layout.maximumWidth: line.labelWidth
    text: line.row.label
    color: Theme.mutedText
    font: Theme.smallFont
    wrapMode: Text.Wrap

    HoverTip {
        text: label.line.hint
    }
}
