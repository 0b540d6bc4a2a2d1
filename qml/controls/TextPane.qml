import QtQuick
import QtQuick.Controls.Basic
import Rowsmith

// Several lines of code or data.
Rectangle {
    id: pane

    property alias text: area.text
    property alias area: area
    property string label

    implicitWidth: 320
    implicitHeight: 160
    radius: Theme.radius
    color: Theme.surface
    border.color: area.activeFocus ? Theme.accent : Theme.border
    // Qt 6.4 keeps the old clip of a text that is larger than its pane.
    onWidthChanged: area.update()
    onHeightChanged: area.update()

    Flickable {
        anchors.fill: parent
        anchors.margins: 1
        boundsBehavior: Flickable.StopAtBounds
        clip: true
        ScrollBar.vertical: Scroller {}
        ScrollBar.horizontal: Scroller {
            visible: area.wrapMode === TextEdit.NoWrap && size < 1
        }
        TextArea.flickable: TextArea {
            id: area

            padding: Theme.gap
            leftPadding: Theme.gap
            color: Theme.text
            font: Theme.codeFont
            placeholderTextColor: Theme.faintText
            selectByMouse: true
            selectedTextColor: Theme.accentText
            selectionColor: Theme.accent
            textFormat: TextEdit.PlainText
            Accessible.name: pane.label
        }
    }
}
