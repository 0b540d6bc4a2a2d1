pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Controls.Basic
import QtQuick.Layouts
import Rowsmith

// The chosen statement: its name, rate, SQL and parameters.
Item {
    id: editor

    required property WorkloadModel workload
    required property RunModel runner

    function edit(): void {
        sql.area.forceActiveFocus();
        sql.area.cursorPosition = sql.area.length;
    }
    function run(): void {
        workload.commit();
        runner.run();
    }

    clip: true

    Shortcut {
        sequences: ["Ctrl+Return", "Ctrl+Enter", "F5"]
        enabled: editor.visible
        onActivated: editor.run()
    }
    ColumnLayout {
        anchors.fill: parent
        anchors.margins: Theme.tight
        anchors.leftMargin: Theme.gap
        anchors.rightMargin: Theme.gap
        spacing: Theme.tight

        RowLayout {
            spacing: Theme.tight

            BoundText {
                Layout.fillWidth: true
                implicitWidth: 60
                objectName: "statementName"
                label: "Name of the statement"
                value: editor.workload.name
                onEntered: typed => editor.workload.rename(typed)
            }
            BoundText {
                implicitWidth: 76
                objectName: "statementRate"
                label: "How often it runs"
                value: editor.workload.rate
                horizontalAlignment: Text.AlignRight
                onEntered: typed => editor.workload.setRate(typed)

                HoverTip {
                    text: "How often it runs in production, such as 50/s or 2 per day"
                }
            }
            PushButton {
                objectName: "runStatement"
                text: "Run"
                tip: "Run on the sample (Ctrl+Enter). It also runs by itself after each edit."
                icon.name: "play"
                highlighted: true
                horizontalPadding: Theme.gap
                onClicked: editor.run()
            }
        }
        SqlEditor {
            id: sql

            Layout.fillWidth: true
            Layout.fillHeight: true
            sql: editor.workload.sql
            onTyped: text => editor.workload.type(text)
            onFinished: editor.workload.commit()
        }
        Notice {
            objectName: "sqlError"
            text: sql.error
            maximumLineCount: 3

            TapHandler {
                onTapped: sql.goToError()
            }
        }
        RowLayout {
            visible: editor.runner.parameters.count > 0 && sql.error === ""
            spacing: Theme.tight

            Flickable {
                id: fields

                Layout.fillWidth: true
                implicitHeight: Math.min(flow.height, 2 * 24 + flow.spacing)
                contentHeight: flow.height
                boundsBehavior: Flickable.StopAtBounds
                clip: true
                Accessible.name: "Parameters"
                ScrollBar.vertical: Scroller {}

                Flow {
                    id: flow

                    width: fields.width
                    spacing: Theme.tight

                    Repeater {
                        model: editor.runner.parameters

                        delegate: RowLayout {
                            id: field

                            required property var row

                            spacing: Theme.tight

                            PlainText {
                                text: field.row.label
                                color: Theme.series[3]
                                font: Theme.codeFont
                            }
                            BoundText {
                                objectName: ":" + field.row.name
                                implicitWidth: Math.max(48, Math.min(180, 7.5 * value.length + 20))
                                implicitHeight: 24
                                font: Theme.smallFont
                                color: field.row.given ? Theme.text : Theme.mutedText
                                label: "Value of " + field.row.label
                                value: field.row.value
                                onEntered: typed => editor.runner.setParameter(field.row.name, typed)
                                onActiveFocusChanged: if (activeFocus) fields.contentY = Math.min(field.y, flow.height - fields.height)

                                HoverTip {
                                    text: field.row.type + (field.row.given ? ", as you typed it" : ", drawn from the sample")
                                }
                            }
                        }
                    }
                }
            }
            IconButton {
                implicitHeight: 24
                text: "Draw other values from the sample"
                icon.name: "refresh"
                onClicked: editor.runner.drawAgain()
            }
        }
    }
}
