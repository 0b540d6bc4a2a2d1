pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Rowsmith

Sheet {
    id: sheet

    required property FileChooser chooser
    property url file
    property bool asking: false

    function confirm(): void {
        if (name.text !== "")
            folder.enter(name.text);
        else if (chooser.folders)
            folder.chooseFolder();
    }

    title: chooser.title
    preferredWidth: 700
    preferredHeight: 560
    onAccepted: chooser.chosen(file)
    onRejected: chooser.cancelled()
    onOpened: {
        folder.startAt(Session.files.folder);
        name.text = chooser.suggestedName;
        name.selectAll();
        name.forceActiveFocus();
    }
    buttons: [
        PushButton {
            text: "Cancel"
            onClicked: sheet.reject()
        },
        PushButton {
            objectName: "chooseFile"
            visible: !sheet.asking
            text: sheet.chooser.saving ? "Save" : sheet.chooser.folders && name.text === "" ? "Choose this folder" : "Open"
            highlighted: true
            enabled: name.text !== "" || sheet.chooser.folders
            onClicked: sheet.confirm()
        },
        PushButton {
            visible: sheet.asking
            text: "Replace it"
            ink: Theme.error
            onClicked: sheet.accept()
        }
    ]

    FolderModel {
        id: folder

        saving: sheet.chooser.saving
        folders: sheet.chooser.folders
        suffix: sheet.chooser.suffix
        filter: kinds.currentText
        onEntered: {
            sheet.asking = false;
            list.currentIndex = -1;
            list.positionViewAtBeginning();
            if (!saving || name.text.includes("/") || name.text === "~" || path.endsWith("/" + name.text))
                name.text = sheet.chooser.suggestedName;
        }
        onChosen: (file, replaces) => {
            sheet.file = file;
            sheet.asking = replaces;
            if (!replaces)
                sheet.accept();
        }
    }
    RowLayout {
        spacing: Theme.tight

        IconButton {
            text: "The folder above"
            icon.name: "arrow-up"
            flat: false
            onClicked: folder.enter("..")
        }
        IconButton {
            text: "Your home folder"
            icon.name: "home"
            flat: false
            onClicked: folder.enter("~")
        }
        PlainText {
            Layout.fillWidth: true
            Layout.leftMargin: Theme.tight
            text: folder.path
            elide: Text.ElideLeft
            color: Theme.mutedText
        }
    }
    Rectangle {
        Layout.fillWidth: true
        Layout.fillHeight: true
        radius: Theme.radius
        color: Theme.window
        border.color: list.activeFocus ? Theme.accent : Theme.border

        ListPane {
            id: list

            anchors.fill: parent
            anchors.margins: Theme.tight
            model: folder.entries
            currentIndex: -1
            activeFocusOnTab: true
            Accessible.name: "Files"
            Keys.onReturnPressed: if (currentItem) folder.enter((currentItem as ListRow).text)
            delegate: ListRow {
                required property var row
                required property int index

                width: list.width
                rightPadding: 16
                text: row.name
                detail: row.size
                icon.name: row.folder ? "folder" : "file"
                ink: row.folder ? Theme.accent : Theme.mutedText
                highlighted: ListView.isCurrentItem
                focusPolicy: Qt.NoFocus
                onClicked: {
                    list.currentIndex = index;
                    if (!row.folder || !sheet.chooser.saving)
                        name.text = row.name;
                }
                onDoubleClicked: folder.enter(row.name)
            }
        }
        PlainText {
            anchors.centerIn: parent
            visible: list.count === 0
            text: "Nothing of this kind is in this folder."
            color: Theme.faintText
        }
    }
    RowLayout {
        spacing: Theme.gap

        TextBox {
            id: name

            Layout.fillWidth: true
            objectName: "fileName"
            placeholderText: "A name, or a whole path"
            onTextChanged: sheet.asking = false
            onAccepted: sheet.confirm()
        }
        ChoiceBox {
            id: kinds

            implicitWidth: 220
            visible: count > 1
            label: "Kind of file"
            model: sheet.chooser.nameFilters
        }
    }
    Paragraph {
        visible: text !== ""
        text: sheet.asking ? "A file of this name exists. If you replace it, what it holds is lost." : folder.problem
        color: Theme.error
    }
}
