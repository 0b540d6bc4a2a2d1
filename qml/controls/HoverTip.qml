pragma ComponentBehavior: Bound
import QtQuick
import Rowsmith

// A tooltip for its parent, which is made only once the pointer has come there.
Item {
    id: area

    property string text
    property Tip made: null

    anchors.fill: parent

    HoverHandler {
        id: hover

        enabled: area.text !== ""
        onHoveredChanged: if (!area.made) area.made = tip.createObject(area) as Tip
    }
    Component {
        id: tip

        Tip {
            visible: hover.hovered && area.text !== ""
            text: area.text
        }
    }
}
