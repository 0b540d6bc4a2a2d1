pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Rowsmith

// One pattern: a small picture of its HTables, and what it would cost.
Rectangle {
    id: card

    required property var pattern

    signal used

    implicitHeight: column.implicitHeight + 2 * Theme.padding
    radius: Theme.radius + 2
    color: Theme.window
    border.color: pattern.mark ? Theme.success : Theme.border

    ColumnLayout {
        id: column

        anchors.fill: parent
        anchors.margins: Theme.padding
        spacing: 6

        Paragraph {
            text: card.pattern.title
            color: Theme.text
            font: Theme.strongFont
        }
        Repeater {
            model: card.pattern.picture

            Rectangle {
                id: box

                required property var modelData

                Layout.fillWidth: true
                implicitHeight: parts.implicitHeight + 12
                radius: Theme.radius
                color: Theme.surface
                border.color: Theme.strongBorder

                ColumnLayout {
                    id: parts

                    x: 6
                    y: 6
                    width: parent.width - 12
                    spacing: 3

                    Flow {
                        Layout.fillWidth: true
                        spacing: 3

                        PlainText {
                            width: Math.min(implicitWidth, parts.width)
                            height: 18
                            rightPadding: Theme.tight
                            text: box.modelData.name
                            font: Theme.captionFont
                        }
                        Repeater {
                            model: box.modelData.key

                            Badge {
                                required property string modelData
                                required property int index

                                radius: 4
                                text: modelData
                                iconName: index === 0 ? "key" : ""
                                ink: Theme.series[index % Theme.series.length]
                            }
                        }
                    }
                    Repeater {
                        model: box.modelData.families

                        Paragraph {
                            required property var modelData

                            padding: 3
                            leftPadding: 6
                            text: modelData.name + ":  " + modelData.members
                            font: Theme.smallFont
                            lineHeight: 1

                            Rectangle {
                                anchors.fill: parent
                                z: -1
                                radius: 4
                                color: Theme.hover
                            }
                        }
                    }
                }
            }
        }
        Paragraph {
            text: card.pattern.description
            font: Theme.smallFont
        }
        PreviewLines {
            lines: card.pattern.preview
        }
        Item {
            Layout.fillHeight: true
        }
        RowLayout {
            spacing: Theme.tight

            Badge {
                visible: text !== ""
                text: card.pattern.paper
                ink: Theme.accent
            }
            Badge {
                visible: text !== ""
                text: card.pattern.mark
                ink: Theme.success
            }
            Item {
                Layout.fillWidth: true
            }
            PushButton {
                objectName: "use " + card.pattern.id
                text: card.pattern.current ? "In use" : "Use"
                enabled: !card.pattern.current
                highlighted: enabled && card.pattern.mark !== ""
                Accessible.description: card.pattern.title
                onClicked: card.used()
            }
        }
    }
}
