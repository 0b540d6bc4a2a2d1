import QtQuick
import QtQuick.Layouts
import Rowsmith

Rectangle {
    property bool vertical: false

    Layout.fillWidth: !vertical
    Layout.fillHeight: vertical
    color: Theme.border
    implicitWidth: 1
    implicitHeight: 1
}
