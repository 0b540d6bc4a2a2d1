import QtQuick
import QtQuick.Layouts
import Rowsmith

FormLine {
    id: line

    PushButton {
        Layout.fillWidth: true
        Layout.topMargin: 2
        text: line.row.label
        icon.name: line.row.value
        tip: line.hint
        highlighted: line.row.tone === "accent"
        onClicked: line.submitted(true)
    }
}
