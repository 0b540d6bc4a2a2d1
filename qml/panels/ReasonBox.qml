import QtQuick
import QtQuick.Layouts
import Rowsmith

// Asks for the reason that is saved with a decision.
RowLayout {
    id: box

    property string question
    property string verb
    property alias text: field.text

    signal given(text: string)

    function focusField(): void {
        field.forceActiveFocus();
    }

    spacing: Theme.gap

    TextBox {
        id: field

        Layout.fillWidth: true
        objectName: "reason"
        placeholderText: box.question
        onAccepted: if (button.enabled) box.given(text)
    }
    PushButton {
        id: button

        text: box.verb
        enabled: field.text.trim() !== ""
        onClicked: box.given(field.text)
    }
}
