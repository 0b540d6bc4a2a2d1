pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Rowsmith

// Shows one of the pages of app/window/dialogs.
Sheet {
    id: sheet

    required property string kind
    readonly property var view: dialog.view
    readonly property bool tall: sheet.view.height > 0
    readonly property bool formFills: dialog.entries.count === 0 && sheet.view.code === undefined && !sheet.view.picture && !sheet.view.page

    title: sheet.view.title ?? ""
    subtitle: sheet.view.subtitle ?? ""
    preferredWidth: sheet.view.width ?? 0
    preferredHeight: tall ? sheet.view.height : implicitHeight
    Component.onCompleted: dialog.start(kind)
    onOpened: contentItem.nextItemInFocusChain().forceActiveFocus()
    buttons: [
        PushButton {
            objectName: "closeDialog"
            text: sheet.view.action && !sheet.tall ? "Cancel" : "Close"
            onClicked: sheet.close()
        },
        PushButton {
            objectName: "mainAction"
            visible: text !== ""
            text: sheet.view.action ?? ""
            highlighted: !sheet.view.aside
            enabled: !dialog.job.busy
            onClicked: dialog.act()
        }
    ]

    DialogModel {
        id: dialog

        session: Session
        onFinished: sheet.close()
    }
    RowLayout {
        Layout.fillHeight: true
        spacing: Theme.padding

        ListPane {
            id: items

            Layout.preferredWidth: 220
            Layout.fillHeight: true
            visible: dialog.items.count > 0
            model: dialog.items
            currentIndex: sheet.view.chosen ?? 0
            activeFocusOnTab: true
            Accessible.name: sheet.title
            Keys.onUpPressed: dialog.choose(currentIndex - 1)
            Keys.onDownPressed: dialog.choose(currentIndex + 1)

            delegate: ListRow {
                required property var row
                required property int index

                width: items.width
                text: row.title
                detail: row.detail
                icon.name: row.icon
                highlighted: index === sheet.view.chosen
                focusPolicy: Qt.NoFocus
                onClicked: {
                    items.forceActiveFocus();
                    dialog.choose(index);
                }
            }
        }
        Divider {
            visible: items.visible
            vertical: true
        }
        ColumnLayout {
            Layout.fillWidth: true
            Layout.preferredWidth: 0
            spacing: Theme.gap

            ScrollPane {
                Layout.fillWidth: true
                Layout.fillHeight: sheet.formFills
                Layout.margins: -Theme.padding
                Layout.topMargin: -Theme.gap
                Layout.bottomMargin: -Theme.tight
                implicitHeight: contentHeight
                visible: dialog.form.count > 0 || sheet.formFills

                FormView {
                    Layout.fillWidth: true
                    form: dialog.form
                    labelWidth: 136
                    quiet: true
                }
            }
            EntryList {
                Layout.fillWidth: true
                Layout.fillHeight: true
                implicitHeight: Math.min(contentHeight, 200)
                visible: dialog.entries.count > 0
                model: dialog.entries
                onToggled: entry => dialog.toggle(entry)
            }
            TextPane {
                Layout.fillWidth: true
                Layout.fillHeight: true
                objectName: "preview"
                visible: sheet.view.code !== undefined
                label: "Preview"
                text: sheet.view.code ?? ""
                area.readOnly: true
            }
            PagePreview {
                Layout.fillWidth: true
                Layout.fillHeight: true
                visible: text !== ""
                text: sheet.view.page ?? ""
            }
            Image {
                Layout.fillWidth: true
                Layout.fillHeight: true
                Layout.preferredWidth: 0
                Layout.preferredHeight: 0
                objectName: "picture"
                visible: Boolean(sheet.view.picture)
                source: sheet.view.picture ?? ""
                sourceSize.width: 760
                sourceSize.height: 500
                asynchronous: true
                fillMode: Image.PreserveAspectFit
                Accessible.role: Accessible.Graphic
                Accessible.name: "Preview"
            }
        }
    }
    JobBar {
        Layout.fillWidth: true
        job: dialog.job
    }
    Notice {
        objectName: "dialogError"
        text: dialog.error
    }
}
