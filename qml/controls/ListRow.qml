import QtQuick
import QtQuick.Controls.Basic
import QtQuick.Layouts
import Rowsmith

// A clickable line: an icon, a text, and a fainter detail at the right. `highlighted` marks the chosen one.
ItemDelegate {
    id: line

    property string detail
    property color ink: Theme.mutedText

    implicitHeight: Math.max(Theme.controlHeight, implicitContentHeight + topPadding + bottomPadding)
    horizontalPadding: Theme.gap
    verticalPadding: Theme.tight
    font: Theme.bodyFont
    hoverEnabled: true
    focusPolicy: Qt.StrongFocus
    Accessible.name: text
    Accessible.description: detail
    Keys.onReturnPressed: clicked()

    contentItem: RowLayout {
        spacing: Theme.gap

        Icon {
            visible: name !== ""
            name: line.icon.name
            color: line.ink
        }
        PlainText {
            Layout.fillWidth: true
            text: line.text
            font: line.font
        }
        PlainText {
            Layout.maximumWidth: line.width / 2
            visible: text !== ""
            text: line.detail
            color: Theme.faintText
            font: Theme.smallFont
        }
    }
    background: Rectangle {
        radius: Theme.radius
        color: line.highlighted ? Theme.accentSoft : line.hovered ? Theme.hover : "transparent"
        border.color: Theme.accent
        border.width: line.visualFocus ? 1 : 0
    }
}
