import QtQuick
import QtQuick.Layouts
import Rowsmith

FormLine {
    id: line

    PlainText {
        Layout.fillWidth: true
        Layout.topMargin: Theme.padding
        text: line.row.label
        font: Theme.strongFont
        Accessible.role: Accessible.Heading

        HoverTip {
            text: line.hint
        }
    }
    Badge {
        Layout.topMargin: Theme.padding
        visible: text !== ""
        text: line.row.badge ?? ""
    }
}
