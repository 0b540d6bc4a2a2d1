import QtQuick
import Rowsmith

// Behind anything that floats.
Rectangle {
    radius: Theme.radius + 2
    color: Theme.surface
    border.color: Theme.dark ? Theme.strongBorder : Theme.border

    Repeater {
        model: 3

        Rectangle {
            required property int index

            z: -1
            anchors.fill: parent
            anchors.margins: -1 - 2 * index
            anchors.topMargin: -index
            anchors.bottomMargin: -2 - 3 * index
            radius: Theme.radius + 4 + 2 * index
            color: Theme.dark ? "#18000000" : "#09101828"
        }
    }
}
