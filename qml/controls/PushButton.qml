import QtQuick
import QtQuick.Controls.Basic
import QtQuick.Layouts
import Rowsmith

// `icon.name` is one of resources/icons. A `flat` button has no frame, and a `highlighted` one is the main choice.
Button {
    id: button

    property string tip
    // Faded, white on the accent could not be read.
    readonly property bool filled: highlighted && enabled
    property color ink: filled ? Theme.accentText : checked ? Theme.accent : Theme.text
    readonly property bool iconOnly: display === AbstractButton.IconOnly

    implicitHeight: Theme.controlHeight
    implicitWidth: iconOnly ? implicitHeight : implicitContentWidth + leftPadding + rightPadding
    horizontalPadding: iconOnly ? 0 : flat ? Theme.gap : Theme.padding
    verticalPadding: 0
    font: Theme.bodyFont
    hoverEnabled: true
    opacity: enabled ? 1 : 0.4
    Accessible.name: text
    Accessible.description: tip
    Keys.onReturnPressed: action ? action.trigger() : clicked()

    contentItem: RowLayout {
        spacing: 6

        Icon {
            Layout.alignment: Qt.AlignCenter
            visible: name !== ""
            name: button.icon.name
            color: button.ink === Theme.text && !button.hovered ? Theme.mutedText : button.ink
        }
        PlainText {
            Layout.fillWidth: true
            visible: !button.iconOnly
            text: button.text
            color: button.ink
            font: button.font
            horizontalAlignment: button.icon.name ? Text.AlignLeft : Text.AlignHCenter
            Accessible.ignored: true
        }
    }
    background: Rectangle {
        radius: Theme.radius
        border.width: button.flat || button.filled ? 0 : 1
        border.color: button.hovered ? Theme.strongBorder : Theme.border
        color: {
            if (button.filled)
                return button.hovered || button.down ? Qt.darker(Theme.accent, 1.12) : Theme.accent;
            if (button.checked)
                return Theme.accentSoft;
            if (button.down)
                return Theme.border;
            return button.hovered ? Theme.hover : button.flat ? "transparent" : Theme.surface;
        }

        FocusRing {
            visible: button.visualFocus
        }
    }

    HoverTip {
        text: button.down ? "" : button.tip
    }
}
