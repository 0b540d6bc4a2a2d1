import QtQuick
import QtQuick.Controls.Basic
import Rowsmith

// Its text is its tooltip and its accessible name.
PushButton {
    display: AbstractButton.IconOnly
    flat: true
    focusPolicy: Qt.TabFocus
    tip: action && action.shortcut ? text + " (" + action.shortcut + ")" : text
}
