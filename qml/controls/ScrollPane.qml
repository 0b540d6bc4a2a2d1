import QtQuick
import QtQuick.Controls.Basic
import QtQuick.Layouts
import Rowsmith

// A padded column that scrolls, and that keeps the focused control in view.
Flickable {
    id: pane

    property alias spacing: column.spacing
    default property alias content: column.data
    readonly property Item focused: Window.activeFocusItem

    function holds(item: Item): bool {
        return item !== null && (item === column || holds(item.parent));
    }

    contentHeight: column.height + 2 * Theme.padding
    boundsBehavior: Flickable.StopAtBounds
    clip: true
    ScrollBar.vertical: Scroller {}
    onFocusedChanged: {
        if (!holds(focused))
            return;
        const top = focused.mapToItem(contentItem, 0, 0).y;
        contentY = Math.min(top, Math.max(contentY, top + focused.height - height));
    }

    ColumnLayout {
        id: column

        x: Theme.padding
        y: Theme.padding
        width: pane.width - 2 * x
        spacing: Theme.gap
    }
}
