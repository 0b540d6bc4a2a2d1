pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Controls.Basic
import QtQuick.Layouts
import QtQuick.Templates as T
import Rowsmith

// The running tutorial. It has a corner of its own, so it covers nothing. It is a popup only to stay usable beside a
// dialog, and it never takes the focus from what the user is working on.
Popup {
    id: popup

    readonly property var card: Tutor.card
    readonly property bool last: card.step === card.steps - 1
    readonly property int statusBarHeight: Session.document.open ? 29 : 0

    component Key: Shortcut {
        context: Qt.ApplicationShortcut
    }
    component Act: PushButton {
        focusPolicy: Qt.NoFocus
    }

    parent: T.Overlay.overlay
    x: parent ? parent.width - width : 0
    y: parent ? parent.height - height - statusBarHeight : 0
    z: Tutor.overDialog ? 1 : 0
    width: Tutor.cardWidth
    height: parent ? Math.min(implicitHeight, Math.round(parent.height * (card.done ? 0.76 : 0.56))) : 0
    padding: Theme.gap
    visible: true
    closePolicy: Popup.NoAutoClose
    onHeightChanged: Tutor.cardHeight = height
    Component.onCompleted: contentItem.parent.objectName = "tutorialCard"

    background: Rectangle {
        color: Tutor.overDialog ? "transparent" : Theme.surface

        Rectangle {
            anchors.fill: parent
            anchors.margins: Theme.gap - 1
            radius: 10
            color: Theme.surface
            border.color: Theme.accent
        }
    }
    contentItem: ColumnLayout {
        spacing: 0
        Accessible.role: Accessible.Pane
        Accessible.name: "Tutorial, step " + (popup.card.step + 1) + " of " + popup.card.steps + ": " + popup.card.title

        RowLayout {
            Layout.leftMargin: 14
            Layout.rightMargin: Theme.tight
            Layout.topMargin: Theme.tight
            spacing: 0

            PlainText {
                Layout.fillWidth: true
                text: (popup.card.tutorial ?? "") + "  ·  " + (popup.card.step + 1) + " of " + popup.card.steps
                color: Theme.mutedText
                font: Theme.smallFont
                elide: Text.ElideMiddle
            }
            IconButton {
                objectName: "tutorialRestart"
                text: "Start this tutorial again"
                icon.name: "refresh"
                focusPolicy: Qt.NoFocus
                onClicked: Tutor.restart()
            }
            IconButton {
                objectName: "tutorialLeave"
                text: "Leave the tutorial. Your place is kept."
                icon.name: "close"
                focusPolicy: Qt.NoFocus
                onClicked: Tutor.leave()
            }
        }
        RowLayout {
            Layout.leftMargin: 14
            Layout.rightMargin: 14
            spacing: 3

            Repeater {
                model: popup.card.steps ?? 0

                Rectangle {
                    required property int index

                    Layout.fillWidth: true
                    implicitHeight: 4
                    radius: 2
                    color: index <= popup.card.reached ? Theme.accent : Theme.border
                    opacity: index === popup.card.step || index > popup.card.reached ? 1 : 0.4
                }
            }
        }
        RowLayout {
            Layout.margins: 14
            Layout.topMargin: 10
            Layout.bottomMargin: 6

            PlainText {
                Layout.fillWidth: true
                text: popup.card.title ?? ""
                font: Theme.titleFont
            }
            Badge {
                visible: Boolean(popup.card.done && popup.card.task)
                text: "done"
                iconName: "check"
                ink: Theme.success
            }
        }
        TutorialBody {
            Layout.fillWidth: true
            Layout.fillHeight: true
            card: popup.card
        }
        Divider {}
        RowLayout {
            Layout.margins: Theme.gap
            spacing: Theme.tight

            IconButton {
                objectName: "tutorialBack"
                text: "Read the step before (Alt+Left)"
                icon.name: "chevron-left"
                enabled: Boolean(popup.card.mayGoBack)
                focusPolicy: Qt.NoFocus
                onClicked: Tutor.back()
            }
            Act {
                objectName: "tutorialHint"
                visible: !popup.card.done && !popup.card.astray
                text: "Hint"
                tip: "F2"
                flat: true
                checked: Boolean(popup.card.hint)
                onClicked: Tutor.toggleHint()
            }
            Act {
                objectName: "tutorialDo"
                visible: !popup.card.done && !popup.card.astray
                enabled: !popup.card.helping
                text: popup.card.helping ? "Watch…" : "Do it for me"
                tip: "F3"
                flat: true
                onClicked: Tutor.doStep()
            }
            Act {
                objectName: "tutorialRestore"
                visible: Boolean(popup.card.astray)
                text: "Put it back"
                tip: "You can undo this (F3)"
                highlighted: true
                onClicked: Tutor.restore()
            }
            Item {
                Layout.fillWidth: true
            }
            Act {
                objectName: "tutorialFollowing"
                visible: popup.last && Boolean(popup.card.done && popup.card.following)
                text: "Next tutorial"
                tip: popup.card.following ?? ""
                onClicked: Tutor.startFollowing()
            }
            Act {
                objectName: "tutorialNext"
                enabled: Boolean(popup.card.mayGoOn)
                text: enabled && !popup.card.done ? "Skip" : popup.last ? "Finish" : "Next"
                tip: "Alt+Right"
                highlighted: enabled
                onClicked: Tutor.next()
            }
        }
        Key {
            sequence: "Alt+Right"
            onActivated: Tutor.next()
        }
        Key {
            sequence: "Alt+Left"
            onActivated: Tutor.back()
        }
        Key {
            sequence: "F2"
            onActivated: Tutor.toggleHint()
        }
        Key {
            sequence: "F3"
            onActivated: popup.card.astray ? Tutor.restore() : Tutor.doStep()
        }
    }
}
