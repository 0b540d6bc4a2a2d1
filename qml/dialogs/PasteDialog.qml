import QtQuick
import QtQuick.Layouts
import Rowsmith

// It stays open until the import succeeds, so that a mistake can be mended.
Sheet {
    id: sheet

    title: "Import pasted text"
    subtitle: "SQL from PostgreSQL, MySQL, SQL Server, Oracle or SQLite; or DBML, Mermaid, PlantUML or Prisma."
    preferredWidth: 760
    preferredHeight: 560
    onOpened: pane.area.forceActiveFocus()
    buttons: [
        PushButton {
            text: "Cancel"
            onClicked: sheet.reject()
        },
        PushButton {
            objectName: "import"
            text: "Import"
            highlighted: true
            enabled: pane.area.length > 0
            onClicked: Session.files.importText(pane.text)
        }
    ]

    TextPane {
        id: pane

        Layout.fillWidth: true
        Layout.fillHeight: true
        objectName: "pastedText"
        label: "Text to import"
        area.placeholderText: "CREATE TABLE customers (id bigint PRIMARY KEY, name text);"
    }
    Connections {
        target: Session.files

        function onOpened(): void {
            sheet.close();
        }
    }
}
