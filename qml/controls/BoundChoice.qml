import QtQuick
import Rowsmith

// A ChoiceBox that always shows `chosen`: the user's pick counts only once the model has taken it.
ChoiceBox {
    property var choices: []
    property int chosen: -1

    signal picked(index: int)

    function follow(): void {
        currentIndex = chosen;
    }

    model: choices
    onChosenChanged: follow()
    onModelChanged: follow()
    Component.onCompleted: follow()
    onActivated: index => {
        follow();
        picked(index);
    }
}
