import QtQuick
import QtQuick.Layouts
import Rowsmith

ColumnLayout {
    id: pane

    required property Carry carry
    readonly property alias canvas: canvas

    spacing: 0

    PaneHeader {
        title: "Source"
        iconName: "table"

        PushButton {
            Layout.maximumWidth: 220
            Layout.fillWidth: true
            Layout.minimumWidth: 60
            visible: canvas.neighboursOnly
            implicitHeight: 24
            flat: true
            checked: true
            font: Theme.smallFont
            icon.name: "close"
            text: "Around " + canvas.centres
            tip: "Show all tables"
            onClicked: canvas.neighboursOnly = false
        }
        Item {
            Layout.fillWidth: true
        }
        IconButton {
            action: Commands.neighbours
        }
        IconButton {
            action: Commands.keysOnly
        }
        IconButton {
            action: Commands.arrange
        }
        Divider {
            Layout.margins: Theme.tight
            Layout.topMargin: 10
            Layout.bottomMargin: 10
            vertical: true
        }
        IconButton {
            text: "Zoom out (Ctrl+wheel)"
            icon.name: "minus"
            onClicked: canvas.zoomBy(0.8)
        }
        PushButton {
            implicitWidth: 40
            horizontalPadding: 0
            flat: true
            focusPolicy: Qt.TabFocus
            font: Theme.smallFont
            text: Math.round(canvas.zoom * 100) + "%"
            tip: "Zoom to 100%"
            onClicked: canvas.zoomBy(1 / canvas.zoom)
        }
        IconButton {
            text: "Zoom in (Ctrl+wheel)"
            icon.name: "add"
            onClicked: canvas.zoomBy(1.25)
        }
        IconButton {
            action: Commands.fit
        }
    }
    SourceCanvas {
        id: canvas

        Layout.fillWidth: true
        Layout.fillHeight: true
        objectName: "sourceCanvas"
        session: Session
        theme: Theme
        carry: pane.carry
        keysOnly: Commands.keysOnly.checked
        focus: true
        Accessible.role: Accessible.Canvas
        Accessible.name: "Source diagram"
        Accessible.description: "Arrow keys select a table, and Enter adds it to the design."
        onDiagramChanged: Commands.neighbours.checked = neighboursOnly
        onMenuRequested: at => menu.popup(canvas, at.x, at.y)

        EmptyState {
            visible: canvas.empty
            iconName: "table"
            title: "The source has no tables"
            text: "Add one by hand, or import a schema."

            PushButton {
                text: "Edit the source…"
                onClicked: Session.openForm("source")
            }
        }
        CanvasHint {
            atTop: canvas.hintAtTop
            text: canvas.hint || (canvas.distant ? "Ctrl+F finds a table, and a double click shows one with its neighbours" : "")
            room: canvas.width - 2 * Theme.gap - (map.visible ? map.width + Theme.gap : 0)
        }
        Rectangle {
            id: map

            anchors.right: parent.right
            anchors.bottom: parent.bottom
            anchors.margins: Theme.gap
            width: Math.round(Math.min(168, canvas.width / 4))
            height: Math.round(width * 0.68)
            visible: minimap.needed
            radius: Theme.radius
            color: Theme.surface
            border.color: Theme.border

            HoverHandler {
                blocking: true
            }
            Minimap {
                id: minimap

                anchors.fill: parent
                anchors.margins: Theme.tight
                objectName: "minimap"
                canvas: canvas
                Accessible.role: Accessible.Graphic
                Accessible.name: "Map of the whole diagram"
            }
        }
    }
    SelectionMenu {
        id: menu

        MenuEntry {
            text: canvas.neighboursOnly ? "Show all tables" : "Show only its neighbours"
            icon.name: "focus"
            onTriggered: Commands.neighbours.trigger()
        }
        MenuEntry {
            text: Commands.fit.text
            icon.name: "fit"
            onTriggered: canvas.fit()
        }
    }
    Connections {
        target: Commands.neighbours

        function onTriggered(): void {
            canvas.neighboursOnly = Commands.neighbours.checked;
        }
    }
    Connections {
        target: Commands.arrange

        function onTriggered(): void {
            canvas.arrange();
        }
    }
    Connections {
        target: Commands.fit

        function onTriggered(): void {
            canvas.fit();
        }
    }
}
