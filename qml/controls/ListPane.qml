import QtQuick
import QtQuick.Controls.Basic
import Rowsmith

ListView {
    boundsBehavior: Flickable.StopAtBounds
    clip: true
    highlightMoveDuration: 0
    ScrollBar.vertical: Scroller {}
    Accessible.role: Accessible.List
}
