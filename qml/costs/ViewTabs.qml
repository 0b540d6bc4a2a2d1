pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Rowsmith

// Chooses among the views of one page.
RowLayout {
    id: tabs

    property var names: []
    property string current: names[0]

    spacing: 2

    Repeater {
        model: tabs.names

        PushButton {
            required property string modelData

            objectName: modelData + "View"
            text: modelData
            flat: true
            checked: tabs.current === modelData
            ink: checked ? Theme.accent : Theme.mutedText
            focusPolicy: Qt.TabFocus
            Accessible.role: Accessible.PageTab
            onClicked: tabs.current = modelData
        }
    }
}
