import QtQuick
import QtQuick.Layouts
import Rowsmith

Sheet {
    id: sheet

    title: places.name ? "Where should " + places.name + " go?" : "Add to the design"
    subtitle: places.name ? "" : "Select a table or a column first."
    preferredWidth: places.name ? 720 : 400
    preferredHeight: places.name ? 600 : implicitHeight
    onOpened: picker.focusField()
    onAccepted: places.apply()
    buttons: [
        PushButton {
            text: "Cancel"
            onClicked: sheet.reject()
        },
        PushButton {
            text: "Apply"
            highlighted: true
            enabled: places.ways.count > 0
            onClicked: sheet.accept()
        }
    ]

    PlaceModel {
        id: places

        objectName: "places"
        session: Session
        filter: picker.text
        current: picker.current
    }
    Picker {
        id: picker

        visible: places.name !== ""
        rows: places.ways
        placeholder: "These HTables are nearby. Type to find another"
        emptyText: places.refusal
        chooseByClick: false
        onChosen: sheet.accept()
    }
    Rectangle {
        Layout.fillWidth: true
        implicitHeight: 150
        visible: picker.visible && places.ways.count > 0
        radius: Theme.radius
        color: Theme.window
        border.color: Theme.border

        ScrollPane {
            anchors.fill: parent

            Paragraph {
                text: places.description
                color: Theme.text
            }
            PreviewLines {
                lines: places.preview
            }
        }
    }
}
