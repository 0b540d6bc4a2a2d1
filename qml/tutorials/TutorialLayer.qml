import QtQuick
import Rowsmith

// What a running tutorial adds to the window.
Item {
    TutorialCard {}
    TutorialPointer {}
}
