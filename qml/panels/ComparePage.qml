pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Controls.Basic
import QtQuick.Layouts
import Rowsmith

Item {
    id: page

    readonly property int labelWidth: Math.round(Math.max(256, Math.min(300, width * 0.24)))
    readonly property int spare: 150
    readonly property int columnWidth: Math.max(170, Math.min(420, Math.floor((width - labelWidth - spare) / designs.names.length)))

    CompareModel {
        id: compare

        objectName: "compare"
        session: Session
        showing: page.visible
        money: views.current === "Cost-performance"
    }
    DesignsModel {
        id: designs

        session: Session
    }
    Item {
        x: -list.contentX
        width: list.contentWidth
        height: Theme.barHeight

        ViewTabs {
            id: views

            x: Theme.tight
            y: Theme.tight
            names: ["Times", "Cost-performance"]
            onCurrentChanged: list.positionViewAtBeginning()
        }
        Repeater {
            model: designs.names

            PushButton {
                required property string modelData
                required property int index

                objectName: "design " + modelData
                x: page.labelWidth + index * page.columnWidth - Theme.gap
                y: Theme.tight
                width: Math.min(implicitWidth, page.columnWidth - Theme.gap)
                text: modelData
                tip: checked ? "The design that you are editing" : "Switch to this design"
                icon.name: "htable"
                ink: Theme.series[index % Theme.series.length]
                font: Theme.strongFont
                flat: true
                checked: index === designs.current
                onClicked: designs.choose(index)
            }
        }
        PushButton {
            id: add

            objectName: "addComparedDesign"
            x: page.labelWidth + designs.names.length * page.columnWidth
            y: Theme.tight
            text: "Add a design"
            icon.name: "add"
            flat: designs.names.length > 1
            onClicked: menu.popup(add, 0, height)
        }
    }
    ListPane {
        id: list

        anchors.fill: parent
        anchors.topMargin: Theme.barHeight
        anchors.bottomMargin: footer.height
        contentWidth: Math.max(width, page.labelWidth + page.columnWidth * designs.names.length + page.spare)
        flickableDirection: Flickable.AutoFlickIfNeeded
        model: compare.lines
        activeFocusOnTab: true
        Accessible.name: "Designs side by side"
        ScrollBar.horizontal: Scroller {}
        Keys.onReturnPressed: compare.open(currentIndex)

        delegate: ListRow {
            id: line

            required property var row
            required property int index

            objectName: "compared " + row.label
            width: list.contentWidth
            implicitHeight: 24
            text: row.label
            detail: row.bars.map(bar => bar.text).join("; ")
            highlighted: list.activeFocus && ListView.isCurrentItem
            hoverEnabled: row.statement >= 0 || row.fold !== ""
            focusPolicy: Qt.NoFocus
            contentItem: null
            onClicked: compare.open(index)

            Divider {
                width: parent.width
                visible: line.row.ruled
            }
            Item {
                anchors.fill: parent

                RowLayout {
                    x: Theme.padding + (line.row.part ? 30 : 0)
                    width: page.labelWidth - x - Theme.padding
                    height: parent.height

                    Item {
                        implicitWidth: 12
                        implicitHeight: 12
                        visible: compare.money && !line.row.part

                        Icon {
                            name: line.row.fold === "" ? "" : line.row.fold === "open" ? "chevron-down" : "chevron-right"
                            size: 12
                        }
                    }
                    PlainText {
                        Layout.fillWidth: true
                        text: line.row.label
                        font: line.row.strong ? Theme.strongFont : Theme.bodyFont

                        HoverTip {
                            text: line.row.meaning
                        }
                    }
                    PlainText {
                        text: line.row.detail
                        color: Theme.faintText
                        font: Theme.smallFont
                    }
                }
                Repeater {
                    model: line.row.bars

                    Item {
                        id: cell

                        required property var modelData
                        required property int index
                        readonly property color ink: Theme.series[index % Theme.series.length]

                        x: page.labelWidth + index * page.columnWidth
                        y: 3
                        width: page.columnWidth - 16
                        height: 18

                        Rectangle {
                            visible: cell.modelData.share > 0
                            width: Math.max(2, parent.width * cell.modelData.share)
                            height: parent.height
                            radius: 3
                            color: Qt.rgba(cell.ink.r, cell.ink.g, cell.ink.b, width > 6 ? 0.26 : 0.8)
                        }
                        RowLayout {
                            anchors.fill: parent
                            anchors.leftMargin: Theme.gap
                            spacing: Theme.tight

                            PlainText {
                                Layout.fillWidth: true
                                Layout.maximumWidth: Math.ceil(implicitWidth)
                                text: cell.modelData.text
                                color: cell.modelData.faulty ? Theme.error : Theme.text
                                font: Theme.smallFont
                            }
                            Icon {
                                visible: cell.modelData.best
                                name: "success"
                                color: Theme.success
                                size: 13
                            }
                            Item {
                                Layout.fillWidth: true
                                Layout.preferredWidth: 0
                            }
                        }
                    }
                }
            }
        }
    }
    ColumnLayout {
        id: footer

        anchors.bottom: parent.bottom
        width: parent.width
        spacing: 0

        Divider {}
        RowLayout {
            Layout.leftMargin: Theme.padding
            Layout.rightMargin: Theme.gap
            Layout.preferredHeight: 26

            PlainText {
                Layout.fillWidth: true
                objectName: "compareVerdict"
                text: compare.money ? compare.verdict : "For the declared sizes and hardware. Shorter is better, and a tick marks the best."
                color: compare.money ? Theme.text : Theme.mutedText
                font: Theme.smallFont
            }
            PushButton {
                implicitHeight: 22
                objectName: "editPrices"
                visible: compare.money
                text: "Prices and weights…"
                icon.name: "settings"
                ink: Theme.accent
                flat: true
                font: Theme.smallFont
                onClicked: Session.openForm("prices")
            }
            Badge {
                text: "estimated"
            }
        }
    }
    NewDesignMenu {
        id: menu

        designs: designs
    }
    EmptyState {
        visible: compare.error !== ""
        title: "The designs could not be compared"
        text: compare.error
    }
}
