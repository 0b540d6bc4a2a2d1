import QtQuick
import QtQuick.Layouts
import Rowsmith

// Explaining text that wraps to the width of its layout.
PlainText {
    Layout.fillWidth: true
    color: Theme.mutedText
    lineHeight: 1.12
    verticalAlignment: Text.AlignTop
    wrapMode: Text.Wrap
}
