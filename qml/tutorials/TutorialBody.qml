pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Controls.Basic
import Rowsmith

// What a step says, asks for and found. Where it must scroll, it keeps the newest part in view.
Flickable {
    id: body

    required property var card
    readonly property var moves: card.moves ?? []
    readonly property var cells: card.table ?? []
    readonly property real newest: outcome.visible && card.task ? outcome.y - Theme.gap : card.done ? 0 : contentHeight
    readonly property string showing: [card.step, card.done, card.hint, card.notice].join()
    property bool following: true

    implicitHeight: contentHeight
    contentHeight: column.height + Theme.padding
    boundsBehavior: Flickable.StopAtBounds
    clip: true
    ScrollBar.vertical: Scroller {
        onPressedChanged: body.following = false
    }
    onShowingChanged: following = true
    onMovementStarted: following = false

    Binding on contentY {
        when: body.following
        value: Math.max(0, Math.min(body.newest, body.contentHeight - body.height))
        restoreMode: Binding.RestoreNone
    }
    Column {
        id: column

        x: 14
        width: body.width - 2 * x
        spacing: 10

        TutorialText {
            width: column.width
            words: body.card.text ?? ""
            ink: outcome.visible && body.card.task ? Theme.mutedText : Theme.text
        }
        Column {
            visible: body.moves.length > 0
            spacing: 6

            Repeater {
                model: body.moves.length

                TutorialMove {
                    required property int index

                    width: column.width
                    move: body.moves[index] ?? ({})
                }
            }
        }
        Rectangle {
            id: outcome

            objectName: "tutorialResult"
            width: column.width
            height: found.height + 2 * found.y
            visible: Boolean(body.card.result)
            radius: Theme.radius
            color: Qt.rgba(Theme.success.r, Theme.success.g, Theme.success.b, 0.09)

            Column {
                id: found

                x: 10
                y: 9
                width: outcome.width - 2 * x
                spacing: Theme.gap

                Grid {
                    id: grid

                    visible: body.cells.length > 0
                    columns: body.card.columns ?? 1
                    rowSpacing: 3
                    verticalItemAlignment: Grid.AlignBottom

                    Repeater {
                        model: body.cells.length

                        TutorialText {
                            required property int index
                            readonly property bool leads: index % grid.columns === 0

                            width: Math.floor(found.width / (grid.columns + 0.1) * (leads ? 1.1 : 1))
                            words: body.cells[index] ?? ""
                            ink: index < grid.columns ? Theme.mutedText : Theme.text
                            font: Theme.smallFont
                            alignment: leads ? Text.AlignLeft : Text.AlignRight
                        }
                    }
                }
                TutorialText {
                    width: found.width
                    words: body.card.result ?? ""
                }
            }
        }
        TutorialNote {
            objectName: "tutorialHintText"
            width: column.width
            words: body.card.hint ?? ""
            iconName: "help"
            ink: Theme.accent
        }
        TutorialNote {
            objectName: "tutorialNotice"
            width: column.width
            words: body.card.notice ?? ""
            iconName: "warning"
            ink: Theme.warning
        }
    }
}
