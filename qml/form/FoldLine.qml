import QtQuick
import QtQuick.Layouts
import Rowsmith

FormLine {
    id: line

    ListRow {
        Layout.fillWidth: true
        Layout.topMargin: Theme.tight
        horizontalPadding: 0
        text: line.row.label
        font: Theme.strongFont
        icon.name: line.row.value ? "chevron-down" : "chevron-right"
        onClicked: line.submitted(true)
    }
}
