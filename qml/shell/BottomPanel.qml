pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Rowsmith

// The page NAME is NAMEPage.qml. It is made when it is first shown, and is `visible` only while it shows.
Rectangle {
    id: panel

    required property StatusModel status
    readonly property list<string> pages: ["Findings", "Queries", "Compare", "Store"]
    property string page: "Findings"
    property bool tall: false

    color: Theme.surface

    RowLayout {
        id: tabs

        x: Theme.tight
        width: parent.width - 2 * x
        spacing: 0

        Repeater {
            model: panel.pages

            PageTab {
                id: tab

                required property string modelData

                objectName: modelData + "Tab"
                text: modelData
                current: panel.page === modelData
                onClicked: panel.page = modelData

                Badge {
                    readonly property int count: panel.status.errors + panel.status.warnings

                    visible: tab.modelData === "Findings" && count > 0
                    text: count
                    ink: panel.status.errors > 0 ? Theme.error : Theme.warning
                }
            }
        }
        Item {
            Layout.fillWidth: true
        }
        IconButton {
            text: panel.tall ? "Make the panel smaller" : "Make the panel taller"
            icon.name: panel.tall ? "chevron-down" : "chevron-up"
            onClicked: panel.tall = !panel.tall
        }
        IconButton {
            text: "Hide the panel"
            icon.name: "close"
            onClicked: Commands.panel.checked = false
        }
    }
    Divider {
        id: rule

        anchors.top: tabs.bottom
        width: parent.width
    }
    Repeater {
        model: panel.pages

        Loader {
            id: slot

            required property string modelData
            required property int index
            readonly property bool current: panel.page === modelData

            anchors.top: rule.bottom
            anchors.bottom: panel.bottom
            width: panel.width
            clip: true
            visible: current
            source: modelData + "Page.qml"
            active: false
            onCurrentChanged: active = true
            Component.onCompleted: active = current

            // An Action in a menu's Repeater never hears its shortcut.
            Shortcut {
                sequence: "Ctrl+" + (slot.index + 1)
                onActivated: Session.showPage(slot.modelData)
            }
        }
    }
    Connections {
        target: Session

        function onPageRequested(page: string): void {
            panel.page = page;
            Commands.panel.checked = true;
        }
    }
}
