import QtQuick
import QtQuick.Layouts
import Rowsmith

Sheet {
    id: sheet

    required property string notes

    title: "Notes on the import"
    preferredWidth: 640
    buttons: PushButton {
        text: "Close"
        highlighted: true
        onClicked: sheet.close()
    }

    ScrollPane {
        Layout.fillWidth: true
        Layout.fillHeight: true
        Layout.margins: -Theme.padding
        implicitHeight: Math.min(contentHeight, 400)

        Paragraph {
            text: sheet.notes
            color: Theme.text
        }
    }
}
