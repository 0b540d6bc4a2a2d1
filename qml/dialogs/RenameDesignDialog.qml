import QtQuick
import QtQuick.Layouts
import Rowsmith

Sheet {
    id: sheet

    readonly property string problem: designs.nameProblem(name.text)

    title: "Rename the design"
    preferredWidth: 400
    onOpened: {
        name.text = designs.names[designs.current];
        name.selectAll();
        name.forceActiveFocus();
    }
    onAccepted: designs.rename(name.text)
    buttons: [
        PushButton {
            text: "Cancel"
            onClicked: sheet.reject()
        },
        PushButton {
            text: "Rename"
            highlighted: true
            enabled: sheet.problem === ""
            onClicked: sheet.accept()
        }
    ]

    DesignsModel {
        id: designs

        session: Session
    }
    TextBox {
        id: name

        Layout.fillWidth: true
        label: "Name"
        onAccepted: if (sheet.problem === "") sheet.accept()
    }
    PlainText {
        text: sheet.problem
        color: Theme.error
        font: Theme.smallFont
    }
}
