import QtQuick
import QtQuick.Layouts
import Rowsmith

// What went wrong, on a wash of red. It takes no room while it has no text.
Rectangle {
    property alias text: words.text
    property alias maximumLineCount: words.maximumLineCount

    Layout.fillWidth: true
    visible: text !== ""
    implicitHeight: words.implicitHeight + 2 * words.y
    radius: Theme.radius
    color: Theme.soft(Theme.error)
    Accessible.role: Accessible.AlertMessage
    Accessible.name: text

    Icon {
        x: Theme.gap
        y: 6
        name: "error"
        color: Theme.error
        size: 14
    }
    PlainText {
        id: words

        x: 28
        y: 6
        width: parent.width - x - Theme.gap
        color: Theme.error
        font: Theme.smallFont
        wrapMode: Text.Wrap
        elide: Text.ElideRight
        maximumLineCount: 8
    }
}
