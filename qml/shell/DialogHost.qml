import QtQuick
import Rowsmith

// Makes dialogs when they are asked for.
Item {
    id: host

    function show(name: string, properties: var): void {
        const component = Qt.createComponent(name + ".qml");
        if (component.status !== Component.Ready)
            throw new Error(component.errorString());
        const dialog = component.createObject(host, properties) as Sheet;
        dialog.objectName = name;
        dialog.disposable = true;
        dialog.open();
    }

    FileChooser {
        id: opener

        title: "Open a project, or import a schema"
        nameFilters: ["All files (*)", "Projects (*.rowsmith)", "SQL and SQLite (*.sql *.ddl *.sqlite *.sqlite3 *.db)", "Diagrams (*.dbml *.mmd *.md *.puml *.mwb *.dbm *.drawio *.prisma)"]
        onChosen: file => Session.files.open(file)
    }
    FileChooser {
        id: saver

        title: "Save the project"
        saving: true
        suggestedName: Session.files.name + ".rowsmith"
        suffix: "rowsmith"
        nameFilters: ["Projects (*.rowsmith)"]
        onChosen: file => Session.files.saveAs(file)
        onCancelled: Session.files.stay()
    }
    Connections {
        target: Session

        function onDialogRequested(name: string, properties: var): void {
            host.show(name, properties);
        }
    }
    Connections {
        target: Session.files

        function onFileWanted(): void {
            saver.open();
        }
    }
    Connections {
        target: Commands.open

        function onTriggered(): void {
            opener.open();
        }
    }
    Connections {
        target: Commands.saveAs

        function onTriggered(): void {
            saver.open();
        }
    }
}
