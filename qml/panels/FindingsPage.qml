pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Rowsmith

Item {
    id: page

    FindingsModel {
        id: findings

        objectName: "findings"
        session: Session
        showing: page.visible
    }
    EmptyState {
        visible: findings.ready && findings.lines.count === 0
        iconName: "success"
        ink: Theme.success
        title: "Nothing is wrong with this design"
        text: "It is checked after every edit, for lost rows, wrong order, hot servers and slow queries."
    }
    RowLayout {
        anchors.fill: parent
        visible: findings.lines.count > 0
        spacing: 0

        ListPane {
            id: list

            Layout.preferredWidth: Math.round(Math.min(520, page.width * 0.44))
            Layout.fillHeight: true
            topMargin: Theme.tight
            bottomMargin: Theme.tight
            model: findings.lines
            activeFocusOnTab: true
            Accessible.name: "Findings"
            Keys.onReturnPressed: findings.activate(currentIndex)
            Keys.onSpacePressed: findings.activate(currentIndex)

            delegate: ListRow {
                id: line

                required property var row
                required property int index

                objectName: "finding" + index
                x: Theme.tight
                width: list.width - 2 * x
                leftPadding: row.nested ? 32 : Theme.gap
                text: row.nested ? row.subject : row.title
                detail: row.nested ? "" : row.subject
                highlighted: index === findings.currentLine || (list.activeFocus && ListView.isCurrentItem)
                focusPolicy: Qt.NoFocus
                onClicked: {
                    list.currentIndex = index;
                    list.forceActiveFocus();
                    findings.activate(index);
                }

                contentItem: RowLayout {
                    spacing: Theme.gap

                    Icon {
                        visible: !line.row.nested
                        name: line.row.icon
                        color: Theme.tones[line.row.tone]
                    }
                    PlainText {
                        Layout.fillWidth: true
                        Layout.maximumWidth: Math.ceil(implicitWidth)
                        text: line.text
                    }
                    Badge {
                        visible: text !== "" && !line.row.nested && (list.width > 480 || line.detail === "")
                        text: line.row.paper
                        ink: Theme.accent
                    }
                    PlainText {
                        Layout.fillWidth: true
                        Layout.preferredWidth: 0
                        Layout.minimumWidth: text ? 72 : 0
                        text: line.detail
                        color: Theme.faintText
                        font: Theme.smallFont
                        horizontalAlignment: Text.AlignRight
                    }
                    Badge {
                        visible: text !== ""
                        text: line.row.count ?? ""
                    }
                    Icon {
                        visible: line.row.open !== undefined
                        name: line.row.open ? "chevron-down" : "chevron-right"
                        size: 12
                    }
                }
            }
        }
        Divider {
            vertical: true
        }
        FindingDetail {
            Layout.fillWidth: true
            Layout.fillHeight: true
            findings: findings
        }
    }
    Connections {
        target: Session

        function onFindingRequested(id: string): void {
            findings.showFinding(id);
            list.currentIndex = findings.currentLine;
        }
    }
}
