import QtQuick
import Rowsmith

// What a figure was under the last design.
Badge {
    required property var figure

    visible: text !== ""
    text: figure.was ?? ""
    iconName: figure.better ? "arrow-down" : "arrow-up"
    ink: figure.better ? Theme.success : Theme.warning
}
