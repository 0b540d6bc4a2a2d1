import QtQuick
import QtQuick.Layouts
import QtQuick.Templates as T
import Rowsmith

// Shows what Session.notify is given, above any dialog.
Rectangle {
    id: toast

    property string dialog

    parent: T.Overlay.overlay
    z: 1000000
    x: parent ? Math.round((parent.width - width) / 2) : 0
    y: parent ? parent.height - height - 44 : 0
    width: content.implicitWidth + 2 * Theme.padding
    height: content.implicitHeight + 2 * Theme.gap
    visible: false
    radius: Theme.radius + 2
    color: Theme.text
    Accessible.role: Accessible.AlertMessage
    Accessible.name: message.text

    HoverHandler {
        id: hover
    }
    RowLayout {
        id: content

        anchors.centerIn: parent
        spacing: Theme.padding

        PlainText {
            id: message

            Layout.maximumWidth: 640
            color: Theme.surface
            wrapMode: Text.Wrap
        }
        PushButton {
            id: button

            visible: text !== ""
            onClicked: {
                toast.visible = false;
                Session.openDialog(toast.dialog);
            }
        }
    }
    Timer {
        id: fade

        onTriggered: {
            if (hover.hovered)
                restart();
            else
                toast.visible = false;
        }
    }
    Connections {
        target: Session

        function onNotified(text: string, buttonText: string, dialog: string): void {
            message.text = text;
            button.text = buttonText;
            toast.dialog = dialog;
            toast.visible = true;
            fade.interval = (dialog ? 6000 : 2500) + 40 * text.length;
            fade.restart();
        }
    }
}
