pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Controls.Basic
import QtQuick.Layouts
import Rowsmith

// A plan's steps from left to right, and beneath them why each was chosen: all if there is room, or else one.
ColumnLayout {
    id: diagram

    required property var steps
    // What HBase, the search engine and the SQL database each send, if there is more than HBase.
    required property var sides
    readonly property int costliest: steps.reduce((best, step, index) => step.share > steps[best].share ? index : best, 0)
    property int picked: -1
    readonly property int current: picked >= 0 && picked < steps.length ? picked : costliest
    readonly property bool roomy: height > 190
    readonly property int arrowWidth: 16
    // Steps in the client have no name to show, so they take the least width.
    readonly property int leastWidth: 88
    readonly property int named: steps.filter(step => step.tone !== "muted").length
    readonly property int namedWidth: (width - 2 * Theme.gap - (steps.length - 1) * arrowWidth - (steps.length - named) * leastWidth) / Math.max(1, named)

    function pick(step: int): void {
        picked = step;
        if (roomy)
            reasons.contentY = Math.max(0, Math.min(explanations.itemAt(step).y, reasons.contentHeight - reasons.height));
    }

    spacing: 0

    ListView {
        id: cards

        Layout.fillWidth: true
        leftMargin: Theme.gap
        rightMargin: Theme.gap
        implicitHeight: contentWidth > width ? 62 : 54
        orientation: ListView.Horizontal
        boundsBehavior: Flickable.StopAtBounds
        clip: true
        model: diagram.steps
        Accessible.name: "Plan"
        ScrollBar.horizontal: Scroller {}

        delegate: Row {
            id: slot

            required property var modelData
            required property int index
            readonly property color ink: Theme.tones[modelData.tone]

            Item {
                visible: slot.index > 0
                width: diagram.arrowWidth
                height: card.height

                Icon {
                    anchors.centerIn: parent
                    name: "arrow-right"
                    size: 12
                }
            }
            AbstractButton {
                id: card

                objectName: "step" + slot.index
                width: slot.modelData.tone === "muted" ? diagram.leastWidth : Math.max(diagram.leastWidth, Math.min(200, diagram.namedWidth))
                height: 54
                horizontalPadding: 7
                verticalPadding: Theme.tight
                text: slot.modelData.title
                focusPolicy: Qt.TabFocus
                Accessible.name: text
                Accessible.description: slot.modelData.why
                onClicked: diagram.pick(slot.index)

                HoverTip {
                    text: slot.modelData.title + ": " + slot.modelData.flow + ". The line at its foot is its share of the estimated time."
                }

                background: Rectangle {
                    radius: Theme.radius
                    color: slot.index === diagram.current ? Theme.soft(slot.ink) : Theme.window
                    border.color: card.visualFocus ? Theme.accent : slot.index === diagram.current ? slot.ink : Theme.border

                    Rectangle {
                        x: parent.radius
                        y: parent.height - height - 1
                        width: (parent.width - 2 * x) * Math.min(1, slot.modelData.share)
                        height: 2
                        color: slot.ink
                    }
                }
                contentItem: ColumnLayout {
                    spacing: 0

                    PlainText {
                        Layout.fillWidth: true
                        text: slot.modelData.kind.toUpperCase()
                        color: slot.ink
                        font: Theme.captionFont
                    }
                    PlainText {
                        Layout.fillWidth: true
                        text: slot.modelData.subject
                        font: Theme.smallFont
                    }
                    PlainText {
                        Layout.fillWidth: true
                        text: (card.width > 130 ? "rows: " : "") + slot.modelData.rows
                        color: Theme.mutedText
                        font: Theme.smallFont
                    }
                }
            }
        }
    }
    ScrollPane {
        id: reasons

        Layout.fillWidth: true
        Layout.fillHeight: true
        topMargin: -6

        Flow {
            Layout.fillWidth: true
            objectName: "sides"
            visible: diagram.sides.length > 0
            spacing: Theme.tight

            PlainText {
                height: 18
                text: "Sent by"
                color: Theme.mutedText
                font: Theme.smallFont
            }
            Repeater {
                model: diagram.sides

                Badge {
                    required property string modelData

                    text: modelData
                }
            }
        }
        Repeater {
            id: explanations

            model: diagram.steps

            ColumnLayout {
                id: words

                required property var modelData
                required property int index

                visible: diagram.roomy || index === diagram.current
                spacing: 1

                Paragraph {
                    text: words.modelData.title + (words.modelData.detail && !words.modelData.sql ? "  ·  " + words.modelData.detail : "")
                    color: words.index === diagram.current ? Theme.tones[words.modelData.tone] : Theme.text
                    font: Theme.smallFont
                }
                Paragraph {
                    objectName: "pushedSql"
                    visible: words.modelData.sql
                    text: words.modelData.detail
                    color: Theme.text
                    font: Theme.codeFont
                }
                Paragraph {
                    text: words.modelData.why + " " + words.modelData.estimate
                    font: Theme.smallFont
                }
            }
        }
    }
}
