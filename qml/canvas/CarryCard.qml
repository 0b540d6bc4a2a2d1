import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Rowsmith

// What is carried, at the pointer, and what dropping it there would do.
Item {
    id: card

    required property Carry carry
    required property DesignCanvas design
    readonly property rect area: visible ? design.mapToItem(null, 0, 0, design.width, design.height) : Qt.rect(0, 0, 0, 0)
    readonly property real roomHeight: parent ? parent.height : 0

    parent: T.Overlay.overlay
    visible: carry.active
    enabled: false

    Rectangle {
        readonly property real below: card.carry.position.y + 14
        readonly property real aboveStrip: card.area.bottom - card.design.stripHeight - height - 2

        objectName: "carried"
        x: card.carry.position.x + 14
        y: x + width > card.area.x && below < card.area.bottom ? Math.min(below, aboveStrip) : below
        width: name.width + 20
        height: 26
        radius: Theme.radius
        color: card.carry.refusal ? Theme.error : Theme.accent

        Row {
            id: name

            anchors.centerIn: parent
            spacing: 6

            Icon {
                anchors.verticalCenter: parent.verticalCenter
                name: card.carry.refusal ? "blocked" : card.carry.icon
                color: Theme.accentText
                size: 14
            }
            PlainText {
                text: card.carry.name
                color: Theme.accentText
                font: Theme.strongFont
            }
        }
    }
    // Beside the design and level with the pointer, so that it hides no target.
    PopupGround {
        objectName: "dropPreview"
        x: Math.round(card.area.x - width - Theme.tight)
        y: Math.round(Math.max(Theme.gap, Math.min(card.carry.position.y - 40, card.roomHeight - height - Theme.gap)))
        width: Math.min(340, card.area.x - Theme.padding)
        height: words.implicitHeight + 2 * Theme.padding
        visible: card.carry.title !== "" || card.carry.refusal !== ""

        ColumnLayout {
            id: words

            x: Theme.padding
            y: Theme.padding
            width: parent.width - 2 * x
            spacing: 6

            Paragraph {
                text: card.carry.title || "Not here"
                color: card.carry.title ? Theme.text : Theme.error
                font: Theme.strongFont
            }
            Paragraph {
                text: card.carry.description || card.carry.refusal
                font: Theme.smallFont
            }
            Divider {
                visible: preview.visible
            }
            PreviewLines {
                id: preview

                visible: card.carry.preview.length > 0
                lines: card.carry.preview
            }
            Paragraph {
                visible: card.carry.ways > 1
                text: "Way " + (card.carry.way + 1) + " of " + card.carry.ways + ". Press Space for the next."
                color: Theme.accent
                font: Theme.captionFont
            }
        }
    }
}
