import QtQuick
import QtQuick.Layouts
import Rowsmith

FormLine {
    id: line

    ListRow {
        Layout.fillWidth: true
        Layout.topMargin: -2
        Layout.bottomMargin: -2
        horizontalPadding: Theme.tight
        text: line.row.label
        detail: line.row.value
        icon.name: line.row.icon
        ink: Theme.tones[line.row.tone ?? "muted"]
        onClicked: line.submitted(true)

        HoverTip {
            text: line.hint
        }
    }
}
