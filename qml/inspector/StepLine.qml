import QtQuick
import QtQuick.Layouts
import Rowsmith

FormLine {
    id: line

    Badge {
        Layout.alignment: Qt.AlignTop
        implicitWidth: 18
        text: line.row.value
        ink: Theme.accent
    }
    Paragraph {
        Layout.bottomMargin: 2
        text: line.row.label
        color: Theme.text
        font: Theme.smallFont
    }
}
