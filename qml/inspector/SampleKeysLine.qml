pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Rowsmith

FormLine {
    id: line

    Rectangle {
        Layout.fillWidth: true
        Layout.topMargin: 2
        implicitHeight: keys.implicitHeight + 2 * Theme.gap
        radius: Theme.radius
        color: Theme.window
        border.color: Theme.border

        ColumnLayout {
            id: keys

            x: Theme.gap
            y: Theme.gap
            width: parent.width - 2 * x
            spacing: 2

            PlainText {
                Layout.bottomMargin: 2
                text: line.row.value.length > 0 ? line.row.label : "Making sample keys…"
                color: Theme.mutedText
                font: Theme.captionFont
            }
            Repeater {
                model: line.row.value

                Item {
                    id: key

                    required property var modelData

                    Layout.fillWidth: true
                    implicitHeight: parts.implicitHeight

                    RowLayout {
                        id: parts

                        width: parent.width
                        spacing: Theme.gap

                        Repeater {
                            model: key.modelData.parts ?? []

                            PlainText {
                                required property var modelData

                                Layout.fillWidth: true
                                Layout.maximumWidth: Math.ceil(implicitWidth)
                                Layout.minimumWidth: Math.min(Math.ceil(implicitWidth), 44)
                                text: modelData.text
                                color: modelData.hue < 0 ? Theme.mutedText : Theme.series[modelData.hue % Theme.series.length]
                                font: Theme.codeFont
                            }
                        }
                        Paragraph {
                            Layout.preferredWidth: 0
                            text: key.modelData.problem ?? ""
                            font: Theme.smallFont
                            lineHeight: 1
                        }
                    }
                    HoverTip {
                        text: key.modelData.bytes ? "As bytes: " + key.modelData.bytes : ""
                    }
                }
            }
        }
    }
}
