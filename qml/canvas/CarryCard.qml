import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Rowsmith

// Follows the pointer with what is carried, and with what dropping it there would do.
Item {
    id: card

    required property Carry carry
    readonly property real roomWidth: parent ? parent.width : 0
    readonly property real roomHeight: parent ? parent.height : 0

    parent: T.Overlay.overlay
    visible: carry.active
    enabled: false

    Rectangle {
        x: card.carry.position.x + 14
        y: card.carry.position.y + 14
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
    // Below the pointer, so that it hides neither the target nor what stands beside it.
    PopupGround {
        objectName: "dropPreview"
        x: Math.round(Math.min(card.carry.position.x + 14, card.roomWidth - width - Theme.gap))
        y: Math.round(card.carry.position.y + 46 + height < card.roomHeight ? card.carry.position.y + 46 : card.carry.position.y - height - 24)
        width: 340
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
