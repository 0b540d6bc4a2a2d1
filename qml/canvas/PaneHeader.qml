import QtQuick
import QtQuick.Layouts
import Rowsmith

// The bar above a canvas. Its children stand after the title.
Rectangle {
    id: header

    property string title
    property string iconName
    default property alias content: row.data

    Layout.fillWidth: true
    implicitHeight: Theme.barHeight + 1
    color: Theme.surface
    clip: true

    RowLayout {
        id: row

        x: Theme.padding
        width: parent.width - x - Theme.tight
        height: Theme.barHeight
        spacing: 2

        Icon {
            name: header.iconName
        }
        PlainText {
            Layout.leftMargin: Theme.tight
            Layout.rightMargin: 6
            text: header.title
            font: Theme.strongFont
        }
    }
    Divider {
        y: Theme.barHeight
        width: parent.width
    }
}
