import QtQuick
import QtQuick.Layouts
import Rowsmith

Sheet {
    id: sheet

    required property string message

    preferredWidth: 540
    buttons: PushButton {
        text: "Close"
        highlighted: true
        focus: true
        onClicked: sheet.close()
    }

    TextEdit {
        Layout.fillWidth: true
        text: sheet.message
        textFormat: TextEdit.PlainText
        wrapMode: TextEdit.Wrap
        readOnly: true
        selectByMouse: true
        color: Theme.text
        selectionColor: Theme.accent
        selectedTextColor: Theme.accentText
        font: Theme.bodyFont
        Accessible.name: text
    }
}
