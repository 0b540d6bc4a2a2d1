pragma ComponentBehavior: Bound
import QtQuick
import Rowsmith

// A tooltip for its parent, which is made only while the pointer is there.
Item {
    id: area

    property string text

    anchors.fill: parent

    HoverHandler {
        id: hover

        enabled: area.text !== ""
    }
    Loader {
        active: hover.hovered && area.text !== ""
        sourceComponent: Tip {
            parent: area
            visible: true
            text: area.text
        }
    }
}
