import QtQuick
import Rowsmith

// One of resources/icons, by name.
Image {
    property string name
    property color color: Theme.mutedText
    property int size: 16

    source: name ? "image://icon/" + name + "/" + color.toString().slice(1) : ""
    sourceSize.width: size
    sourceSize.height: size
    width: size
    height: size
}
