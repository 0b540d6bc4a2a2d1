import QtQuick
import QtQuick.Controls.Basic
import Rowsmith

MenuSeparator {
    horizontalPadding: 0
    verticalPadding: Theme.tight
    contentItem: Divider {}
}
