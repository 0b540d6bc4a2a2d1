pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Rowsmith

// The reads beside the writes, or above them if there is room.
Item {
    id: view

    required property var maps

    objectName: "heatMaps"

    GridLayout {
        anchors.fill: parent
        anchors.leftMargin: Theme.padding
        anchors.rightMargin: Theme.padding
        anchors.bottomMargin: 2
        columns: view.height > 320 ? 1 : 2
        columnSpacing: 20
        rowSpacing: Theme.gap

        Repeater {
            model: view.maps

            HeatMap {
                required property var modelData

                Layout.preferredWidth: 1
                map: modelData
            }
        }
    }
}
