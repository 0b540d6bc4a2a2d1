import QtQuick
import QtQuick.Controls.Basic
import Rowsmith

Menu {
    implicitWidth: 300
    margins: Theme.tight
    padding: Theme.tight
    delegate: MenuEntry {}
    background: PopupGround {}
}
