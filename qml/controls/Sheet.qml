import QtQuick
import QtQuick.Controls.Basic
import QtQuick.Layouts
import QtQuick.Templates as T
import Rowsmith

// Every dialog. Its children fill a column, and `buttons` stand at the bottom right. Session.openDialog shows one.
Dialog {
    id: sheet

    property string subtitle
    property int preferredWidth: 480
    property int preferredHeight: implicitHeight
    // It is destroyed once closed.
    property bool disposable: false
    property alias buttons: buttonRow.data
    default property alias body: column.data

    parent: T.Overlay.overlay
    x: parent ? Math.round((parent.width - Tutor.cardWidth - width) / 2) : 0
    y: parent ? Math.round((parent.height - height) * 0.42) : 0
    width: parent ? Math.min(preferredWidth, parent.width - Tutor.cardWidth - 48) : 0
    height: parent ? Math.min(preferredHeight, parent.height - 48) : 0
    horizontalPadding: 20
    verticalPadding: Theme.gap
    modal: true
    focus: true
    closePolicy: Popup.CloseOnEscape
    onClosed: if (disposable) destroy()

    T.Overlay.modal: Rectangle {
        color: Theme.scrim
    }
    background: PopupGround {}
    header: Pane {
        padding: 20
        bottomPadding: Theme.tight
        background: null
        contentItem: ColumnLayout {
            spacing: Theme.tight

            PlainText {
                Layout.fillWidth: true
                text: sheet.title
                font: Theme.titleFont
            }
            Paragraph {
                visible: text !== ""
                text: sheet.subtitle
            }
        }
    }
    footer: Item {
        implicitHeight: buttonRow.implicitHeight + Theme.gap + 20

        RowLayout {
            id: buttonRow

            x: 20
            y: Theme.gap
            width: parent.width - 2 * x
            spacing: Theme.gap

            Item {
                Layout.fillWidth: true
            }
        }
    }

    ColumnLayout {
        id: column

        anchors.fill: parent
        spacing: Theme.gap
    }
}
