import QtQuick
import QtQuick.Layouts
import Rowsmith

ColumnLayout {
    id: pane

    required property Carry carry
    required property SourceCanvas source

    spacing: 0

    DesignsModel {
        id: designs

        session: Session
    }
    PaneHeader {
        title: "HBase design"
        iconName: "htable"

        BoundChoice {
            Layout.fillWidth: true
            Layout.maximumWidth: 180
            Layout.minimumWidth: 80
            objectName: "designChoice"
            implicitHeight: 26
            implicitWidth: 180
            label: "Design"
            choices: designs.names
            chosen: designs.current
            onPicked: index => designs.choose(index)
        }
        IconButton {
            objectName: "newDesign"
            text: "New design"
            icon.name: "add"
            onClicked: newMenu.open()

            NewDesignMenu {
                id: newMenu

                y: parent.height
                designs: designs
            }
        }
        IconButton {
            text: "Rename this design"
            icon.name: "edit"
            onClicked: Session.openDialog("RenameDesignDialog")
        }
        IconButton {
            text: "Delete this design"
            icon.name: "trash"
            enabled: designs.names.length > 1
            onClicked: designs.remove()
        }
        Item {
            Layout.fillWidth: true
        }
        Badge {
            Layout.rightMargin: Theme.tight
            visible: pane.width > 440
            text: pane.width > 580 ? "sizes are estimated" : "estimated"
        }
        IconButton {
            objectName: "showOutside"
            action: Commands.outside
        }
    }
    DesignCanvas {
        id: canvas

        Layout.fillWidth: true
        Layout.fillHeight: true
        objectName: "designCanvas"
        session: Session
        theme: Theme
        carry: pane.carry
        onlyTables: pane.source.shownTables
        Accessible.role: Accessible.Canvas
        Accessible.name: "HBase design"
        Accessible.description: "Arrow keys select a card, and Shift with Up or Down its families and members."
        onMenuRequested: at => menu.popup(canvas, at.x, at.y)

        EmptyState {
            visible: canvas.count === 0
            iconName: "htable"
            title: pane.source.neighboursOnly ? "No HTable holds these tables" : "This design has no HTables yet"
            text: "Drag a table here from the source to make one. Then drag related tables onto it."
        }
        Scroller {
            anchors.right: parent.right
            height: parent.height
            orientation: Qt.Vertical
            size: canvas.scrollSize
            position: canvas.scrollPosition
            onPositionChanged: if (pressed) canvas.scrollPosition = position
            Accessible.name: "Scroll the design"
        }
        CanvasHint {
            atTop: canvas.hintAtTop
            text: pane.carry.active ? "" : canvas.hint
        }
        Rectangle {
            anchors.fill: strips
            anchors.margins: -Theme.gap
            anchors.topMargin: -Theme.tight
            visible: strips.visible
            color: Theme.canvas
        }
        RowLayout {
            id: strips

            x: Theme.gap
            y: parent.height - canvas.stripHeight
            width: parent.width - 2 * x
            height: canvas.stripHeight - Theme.gap
            visible: pane.source.moving || (pane.carry.active && pane.carry.canvasOffer + pane.carry.outsideOffer !== "")
            spacing: Theme.gap

            DropStrip {
                objectName: "canvasStrip"
                text: pane.source.moving ? "Drag it across to use it in the design" : pane.carry.canvasOffer
                iconName: pane.source.moving ? "arrow-right" : "htable"
                hovered: pane.carry.overCanvas
            }
            DropStrip {
                objectName: "outsideStrip"
                text: pane.source.moving ? "" : pane.carry.outsideOffer
                iconName: pane.carry.icon === "column" ? "search" : "database"
                hovered: pane.carry.overOutside
            }
        }
    }
    CarryCard {
        carry: pane.carry
        design: canvas
    }
    SelectionActions {
        id: selection

        session: Session
    }
    Connections {
        target: Commands.keepInSql

        function onTriggered(): void {
            selection.keepInSql();
        }
    }
    Connections {
        target: Commands.addToSearchIndex

        function onTriggered(): void {
            selection.addToSearchIndex();
        }
    }
    SelectionMenu {
        id: menu

        MenuEntry {
            text: Commands.find.text
            icon.name: "search"
            onTriggered: Commands.find.trigger()
        }
    }
}
