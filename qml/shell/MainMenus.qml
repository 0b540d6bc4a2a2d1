pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Controls.Basic
import Rowsmith

MenuBar {
    background: null
    delegate: MenuBarItem {
        id: item

        implicitHeight: Theme.controlHeight
        topPadding: 0
        bottomPadding: 0
        leftPadding: 10
        rightPadding: 10
        palette.buttonText: Theme.text
        Accessible.name: text.replace("&", "")
        background: Rectangle {
            radius: Theme.radius
            color: item.highlighted ? Theme.hover : "transparent"
        }
    }

    PopupMenu {
        title: "&File"

        MenuEntry {
            action: Commands.open
        }
        MenuEntry {
            action: Commands.paste
        }
        MenuEntry {
            text: "Import with options…"
            icon.name: "import"
            onTriggered: Session.openForm("import")
        }
        PopupMenu {
            id: recent

            title: "Open recent"
            enabled: Session.files.recent.length > 0

            Instantiator {
                model: Session.files.recent
                delegate: MenuEntry {
                    required property string modelData

                    text: modelData.split("/").pop()
                    onTriggered: Session.files.openPath(modelData)
                }
                onObjectAdded: (index, object) => recent.insertItem(index, object as Item)
                onObjectRemoved: (index, object) => recent.removeItem(object as Item)
            }
        }
        MenuRule {}
        MenuEntry {
            action: Commands.save
        }
        MenuEntry {
            action: Commands.saveAs
        }
        MenuEntry {
            action: Commands.exportDesign
        }
        MenuRule {}
        MenuEntry {
            action: Commands.close
        }
        MenuEntry {
            action: Commands.quit
        }
    }
    PopupMenu {
        title: "&Edit"

        MenuEntry {
            action: Commands.undo
        }
        MenuEntry {
            action: Commands.redo
        }
        MenuRule {}
        MenuEntry {
            action: Commands.find
        }
        SelectionMenu {
            title: "The selection"
            enabled: count > 0
        }
    }
    PopupMenu {
        title: "&Source"

        MenuEntry {
            action: Commands.arrange
        }
        MenuRule {}
        FormEntry {
            text: "Edit the source…"
            icon.name: "edit"
            kind: "source"
        }
        FormEntry {
            text: "Suggest foreign keys…"
            icon.name: "link"
            kind: "suggestedKeys"
        }
        FormEntry {
            text: "Sizes in production…"
            icon.name: "chart"
            kind: "sizes"
        }
        MenuRule {}
        FormEntry {
            text: "Load a query file or a log…"
            kind: "workloadFiles"
        }
        FormEntry {
            text: "Sample size and seed…"
            kind: "sample"
        }
        MenuRule {}
        FormEntry {
            text: "Import a newer version…"
            kind: "reimport"
        }
        MenuEntry {
            text: "What the import skipped…"
            enabled: Session.document.open
            onTriggered: Session.openDialog("SkippedDialog")
        }
    }
    PopupMenu {
        title: "&Design"
        implicitWidth: 380

        MenuEntry {
            action: Commands.place
        }
        MenuEntry {
            action: Commands.addToSearchIndex
        }
        MenuEntry {
            action: Commands.keepInSql
        }
        MenuRule {}
        MenuEntry {
            action: Commands.advise
        }
        MenuEntry {
            action: Commands.verify
        }
        FormEntry {
            text: "Conversion report…"
            icon.name: "book"
            kind: "report"
        }
        FormEntry {
            text: "The cluster's hardware…"
            icon.name: "settings"
            kind: "hardware"
        }
        FormEntry {
            text: "A real cluster…"
            icon.name: "database"
            kind: "cluster"
        }
        MenuRule {}
        NewDesignMenu {
            enabled: Session.document.open
            designs: DesignsModel {
                id: designs

                session: Session
            }
        }
        MenuEntry {
            text: "Rename this design…"
            icon.name: "edit"
            enabled: Session.document.open
            onTriggered: Session.openDialog("RenameDesignDialog")
        }
        MenuEntry {
            text: "Delete this design"
            icon.name: "trash"
            enabled: designs.names.length > 1
            onTriggered: designs.remove()
        }
    }
    PopupMenu {
        title: "&View"
        implicitWidth: 380

        MenuEntry {
            action: Commands.fit
        }
        MenuEntry {
            action: Commands.neighbours
        }
        MenuEntry {
            action: Commands.keysOnly
        }
        MenuEntry {
            action: Commands.outside
        }
        MenuRule {}
        Repeater {
            model: ["Findings", "Queries", "Compare", "Store"]

            MenuEntry {
                required property string modelData
                required property int index

                text: modelData
                keys: "Ctrl+" + (index + 1)
                enabled: Session.document.open
                onTriggered: Session.showPage(modelData)
            }
        }
        MenuRule {}
        MenuEntry {
            action: Commands.inspector
        }
        MenuEntry {
            action: Commands.panel
        }
        MenuEntry {
            action: Commands.theme
        }
    }
    PopupMenu {
        title: "&Help"

        MenuEntry {
            action: Commands.help
        }
        TutorialMenu {}
    }
}
