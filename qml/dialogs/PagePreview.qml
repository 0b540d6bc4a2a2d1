import QtQuick
import QtQuick.Controls.Basic
import Rowsmith

// An exported page, on the white paper that it has in either theme.
Rectangle {
    property alias text: words.text

    radius: Theme.radius
    color: "white"
    border.color: Theme.border

    Flickable {
        id: paper

        anchors.fill: parent
        anchors.margins: 1
        contentHeight: words.height
        boundsBehavior: Flickable.StopAtBounds
        clip: true
        ScrollBar.vertical: Scroller {}

        PlainText {
            id: words

            objectName: "preview"
            width: paper.width
            padding: 20
            wrapMode: Text.Wrap
            textFormat: Text.RichText
            color: "#1d232b"
            Accessible.name: "Preview"
        }
    }
}
