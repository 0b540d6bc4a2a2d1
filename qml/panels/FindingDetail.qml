pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Rowsmith

// The current finding: what goes wrong, the fixes with what each would change, and why HBase behaves so.
ScrollPane {
    id: detail

    required property FindingsModel findings
    readonly property var finding: findings.current
    readonly property string findingId: finding.id ?? ""

    onFindingIdChanged: {
        contentY = 0;
        reason.visible = false;
        reason.text = "";
    }

    RowLayout {
        spacing: Theme.gap

        PlainText {
            Layout.fillWidth: true
            Layout.maximumWidth: Math.ceil(implicitWidth)
            text: detail.finding.title ?? ""
            font: Theme.strongFont
        }
        Badge {
            visible: text !== ""
            text: detail.finding.paper ? detail.finding.paper + (detail.width > 640 ? " of Ouanouki et al." : "") : ""
            ink: Theme.accent
        }
        Item {
            Layout.fillWidth: true
        }
        PushButton {
            objectName: "acceptFinding"
            Layout.topMargin: -Theme.tight
            Layout.bottomMargin: -Theme.tight
            implicitHeight: 24
            visible: detail.finding.acceptable === true || detail.finding.accepted === true
            flat: true
            font: Theme.smallFont
            ink: Theme.accent
            text: detail.finding.accepted ? "Warn me again" : "Accept with a reason…"
            onClicked: {
                if (detail.finding.accepted) {
                    detail.findings.withdraw();
                } else {
                    reason.visible = true;
                    reason.focusField();
                }
            }
        }
    }
    ReasonBox {
        id: reason

        visible: false
        question: "Why can you live with this?"
        verb: "Accept"
        onGiven: text => {
            visible = false;
            detail.findings.accept(text);
        }
    }
    Paragraph {
        text: detail.finding.message ?? ""
        color: Theme.text
    }
    Paragraph {
        visible: detail.finding.accepted === true
        text: "Accepted: " + (detail.finding.reason ?? "")
        color: Theme.success
    }
    Paragraph {
        visible: detail.findings.fixes.count === 0 && detail.finding.accepted !== true
        text: detail.findings.searching ? "Trying out fixes…" : detail.finding.remedy ?? ""
    }
    Repeater {
        model: detail.findings.fixes

        Rectangle {
            id: fix

            required property var row
            required property int index

            Layout.fillWidth: true
            implicitHeight: words.implicitHeight + 20
            radius: Theme.radius + 2
            color: Theme.window
            border.color: Theme.border

            ColumnLayout {
                id: words

                x: 10
                y: 10
                width: parent.width - 2 * x - (apply.visible ? apply.width + 10 : 0)
                spacing: Theme.tight

                Paragraph {
                    text: fix.row.title
                    color: Theme.text
                    font: Theme.strongFont
                }
                PreviewLines {
                    lines: fix.row.preview
                }
                ReasonBox {
                    visible: fix.row.asksReason
                    question: "Why is it not needed?"
                    verb: "Apply"
                    onGiven: text => detail.findings.applyFix(fix.index, text)
                }
            }
            PushButton {
                id: apply

                objectName: "applyFix" + fix.index
                x: parent.width - width - 10
                y: 10
                visible: !fix.row.asksReason
                text: "Apply"
                highlighted: fix.index === 0
                Accessible.description: fix.row.title
                onClicked: detail.findings.applyFix(fix.index)
            }
        }
    }
    PlainText {
        Layout.topMargin: 2
        text: "Why it matters"
        color: Theme.mutedText
        font: Theme.captionFont
    }
    Paragraph {
        Layout.topMargin: -Theme.tight
        text: detail.finding.explanation ?? ""
        font: Theme.smallFont
    }
}
