import QtQuick
import QtQuick.Controls.Basic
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

    contentItem: RowWords {
        text: line.text
        detail: line.detail
        iconName: line.icon.name
        ink: line.ink
        font: line.font
    }
    background: Rectangle {
        radius: Theme.radius
        color: line.highlighted ? Theme.accentSoft : line.hovered ? Theme.hover : "transparent"
        border.color: Theme.accent
        border.width: line.visualFocus ? 1 : 0
    }
}
