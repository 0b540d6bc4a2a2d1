import QtQuick
import Rowsmith

// A hint or a warning on the tutorial's card.
Rectangle {
    id: note

    property alias words: prose.words
    property string iconName
    property color ink

    visible: words !== ""
    height: prose.height + 2 * prose.y
    radius: Theme.radius
    color: Theme.soft(ink)

    Icon {
        x: Theme.gap
        y: 9
        name: note.iconName
        color: note.ink
        size: 14
    }
    TutorialText {
        id: prose

        x: 30
        y: Theme.gap
        width: parent.width - x - Theme.gap
        font: Theme.smallFont
    }
}
