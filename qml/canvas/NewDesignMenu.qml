import QtQuick
import Rowsmith

PopupMenu {
    id: menu

    required property DesignsModel designs

    title: "New design"
    implicitWidth: 340

    MenuEntry {
        text: "A copy of this design"
        icon.name: "copy"
        onTriggered: menu.designs.duplicate()
    }
    MenuEntry {
        text: "An empty design"
        icon.name: "add"
        onTriggered: menu.designs.addEmpty()
    }
    MenuRule {}
    FormEntry {
        text: "Advised: the best for your statements…"
        icon.name: "bolt"
        kind: "advisor"
    }
    MenuEntry {
        text: "Mirror: an HTable for each table"
        icon.name: "table"
        onTriggered: menu.designs.addByStrategy("mirror")
    }
    MenuEntry {
        text: "Merge: children join their parents"
        icon.name: "family"
        onTriggered: menu.designs.addByStrategy("merge")
    }
    MenuEntry {
        text: "Single: one HTable for all related tables"
        icon.name: "htable"
        onTriggered: menu.designs.addByStrategy("single")
    }
}
