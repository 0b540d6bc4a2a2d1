import QtQuick
import QtQuick.Layouts
import Rowsmith

// Commands of HBase's shell, on the stored sample.
Item {
    id: view

    required property StoreModel store
    readonly property string example: "scan " + JSON.stringify(store.name) + ", {LIMIT => 3}"
    property var history: []
    property int recalled: 0

    function recall(step: int): void {
        recalled = Math.max(0, Math.min(history.length, recalled + step));
        field.text = history[recalled] ?? "";
    }

    ColumnLayout {
        anchors.fill: parent
        anchors.margins: Theme.gap
        anchors.topMargin: 0
        anchors.bottomMargin: Theme.tight
        spacing: Theme.tight

        TextPane {
            Layout.fillWidth: true
            Layout.fillHeight: true
            objectName: "transcript"
            label: "What the console printed"
            text: view.store.transcript
            color: Theme.window
            area.readOnly: true
            area.wrapMode: TextEdit.Wrap
            area.placeholderText: "Commands are those of HBase's shell. Try help or list."
            onTextChanged: area.cursorPosition = text.lastIndexOf("\n") + 1
        }
        TextBox {
            id: field

            Layout.fillWidth: true
            objectName: "command"
            label: "Command"
            iconName: "chevron-right"
            placeholderText: view.example
            font: Theme.codeFont
            Keys.onUpPressed: view.recall(-1)
            Keys.onDownPressed: view.recall(1)
            onAccepted: {
                const command = text || view.example;
                if (!view.store.enter(command))
                    return;
                view.history.push(command);
                view.recall(view.history.length);
            }
        }
    }
}
