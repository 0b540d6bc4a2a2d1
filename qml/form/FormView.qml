pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Rowsmith

// Shows a Form: each line by the QML file that it names.
ColumnLayout {
    id: view

    required property Form form
    property int labelWidth: 104
    // Its owner shows what is refused.
    property bool quiet: false

    spacing: 6

    Repeater {
        model: view.form

        Loader {
            id: slot

            required property var row
            required property int index
            property string file

            function follow(): void {
                if (row.file === file) {
                    (item as FormLine).row = row;
                    return;
                }
                file = row.file;
                setSource(file + ".qml", {
                    "row": row,
                    "labelWidth": view.labelWidth
                });
            }

            Layout.fillWidth: true
            onRowChanged: if (file) follow()
            Component.onCompleted: follow()

            Connections {
                target: slot.item as FormLine

                function onSubmitted(value: var): void {
                    view.form.submit(slot.index, value);
                }
            }
        }
    }
    Connections {
        target: view.form
        enabled: !view.quiet

        function onRefused(reason: string): void {
            Session.notify(reason);
        }
    }
}
