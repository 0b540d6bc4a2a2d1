import QtQuick
import QtQuick.Layouts
import Rowsmith

// What is typed goes to the handler, and never comes back into the form.
FormLine {
    id: line

    LineLabel {
        line: line
    }
    TextBox {
        Layout.fillWidth: true
        objectName: line.row.label + " field"
        label: line.row.label
        echoMode: TextInput.Password
        onTextEdited: line.submitted(text)
    }
}
