import QtQuick
import QtQuick.Layouts
import Rowsmith

// The two ways to ask: one SQL statement, and the application code that does the same.
RowLayout {
    id: view

    required property int statement
    // Where the editor stands beside this, it already shows the SQL.
    property bool withSql

    component Caption: PlainText {
        Layout.fillWidth: true
        color: Theme.mutedText
        font: Theme.smallFont
    }

    function lines(text: string): string {
        const count = text.split("\n").length;
        return count === 1 ? "1 line" : count + " lines";
    }

    spacing: Theme.gap

    CodeModel {
        id: code

        objectName: "code"
        session: Session
        showing: view.visible
        statement: view.statement
        Component.onCompleted: {
            colour(java.area.textDocument, Theme);
            assistant.attach(sql.area.textDocument, Theme);
        }
    }
    SqlAssistant {
        id: assistant

        session: Session
    }
    ColumnLayout {
        Layout.preferredWidth: 2
        visible: view.withSql
        spacing: 2

        Caption {
            text: "One SQL statement, " + view.lines(code.sql)
        }
        TextPane {
            id: sql

            Layout.fillWidth: true
            Layout.fillHeight: true
            objectName: "sqlCode"
            label: "The statement"
            text: code.sql
            color: Theme.window
            area.readOnly: true
            area.wrapMode: TextEdit.Wrap
            onTextChanged: assistant.setText(text)
        }
    }
    ColumnLayout {
        Layout.preferredWidth: 3
        spacing: 2

        Caption {
            objectName: "javaCaption"
            text: code.java === "" ? "The Java export has no method for it" : "The same by application code: " + view.lines(code.java) + " of the Java export"
        }
        Paragraph {
            objectName: "javaGap"
            visible: text !== ""
            text: code.error || (code.gap ? "Left to you: " + code.gap : "")
            color: Theme.warning
            font: Theme.smallFont
        }
        TextPane {
            id: java

            Layout.fillWidth: true
            Layout.fillHeight: true
            objectName: "javaCode"
            label: "The Java method"
            text: code.java
            color: Theme.window
            area.readOnly: true
        }
    }
}
