import QtQuick
import QtQuick.Layouts
import Rowsmith

Sheet {
    id: sheet

    title: "What the import skipped"
    subtitle: list.count > 0 ? "These parts of the source were not understood, or were changed to fit. The rest was imported." : "Nothing: all of the source was understood."
    preferredWidth: 720
    buttons: PushButton {
        text: "Close"
        highlighted: true
        onClicked: sheet.close()
    }

    StatusModel {
        id: status

        session: Session
    }
    ListPane {
        id: list

        Layout.fillWidth: true
        Layout.fillHeight: true
        implicitHeight: Math.min(count * 44, 420)
        focus: true
        spacing: Theme.gap
        model: status.skipped
        delegate: Paragraph {
            required property string modelData

            width: ListView.view.width - Theme.padding
            text: modelData
            color: Theme.text
        }
    }
}
