import QtQuick
import QtQuick.Layouts
import Rowsmith

// The base of every line of a FormView.
RowLayout {
    required property var row
    required property int labelWidth
    readonly property string hint: row.hint ?? ""

    signal submitted(value: var)

    objectName: row.label
    spacing: Theme.gap
}
