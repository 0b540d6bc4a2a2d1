pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Controls.Basic
import Rowsmith

// SQL in colour, with its mistake marked and its words completed.
TextPane {
    id: editor

    property string sql
    readonly property string error: choices.length > 0 ? "" : assistant.error
    property var choices: []
    property string seen

    signal typed(text: string)
    signal finished

    function goToError(): void {
        area.forceActiveFocus();
        area.cursorPosition = Math.max(0, assistant.errorPosition);
    }
    function complete(index: int): void {
        const choice = choices[index];
        area.remove(choice.start, area.cursorPosition);
        area.insert(choice.start, choice.text);
        choices = [];
    }
    function offer(asked: bool): void {
        choices = assistant.completions(area.cursorPosition, asked);
        list.currentIndex = 0;
    }
    function follow(): void {
        // The editor has only one kind of line end.
        const wanted = sql.replace(/\r\n?/g, "\n");
        if (wanted === text)
            return;
        seen = wanted;
        text = wanted;
        choices = [];
        assistant.setText(text);
        assistant.check();
    }
    function takesKey(event: KeyEvent): bool {
        // A shortcut such as Save or Quit must find what was typed.
        if (event.key === Qt.Key_Control)
            finished();
        if (event.key === Qt.Key_Space && event.modifiers & Qt.ControlModifier)
            offer(true);
        else if (event.key === Qt.Key_Tab && choices.length === 0)
            area.nextItemInFocusChain().forceActiveFocus(Qt.TabFocusReason);
        else if (choices.length === 0)
            return false;
        else if (event.key === Qt.Key_Down)
            list.incrementCurrentIndex();
        else if (event.key === Qt.Key_Up)
            list.decrementCurrentIndex();
        else if (event.key === Qt.Key_Tab || event.key === Qt.Key_Return)
            complete(list.currentIndex);
        else {
            choices = [];
            return event.key === Qt.Key_Escape;
        }
        return true;
    }

    implicitHeight: 40
    label: "SQL"
    area.objectName: "sql"
    area.wrapMode: TextEdit.Wrap
    area.placeholderText: "SELECT … WHERE id = :id"
    area.Keys.onPressed: event => event.accepted = takesKey(event)
    area.onActiveFocusChanged: {
        if (area.activeFocus)
            return;
        choices = [];
        finished();
    }
    onChoicesChanged: popup.visible = choices.length > 0
    onSqlChanged: follow()
    onTextChanged: {
        // Colouring the text counts as a change too.
        if (text === seen)
            return;
        const grew = text.length === seen.length + 1;
        seen = text;
        assistant.setText(text);
        typed(text);
        pause.restart();
        if (grew)
            Qt.callLater(offer, false);
    }
    Component.onCompleted: {
        assistant.attach(area.textDocument, Theme);
        follow();
    }

    SqlAssistant {
        id: assistant

        session: Session
    }
    Timer {
        id: pause

        interval: 450
        onTriggered: assistant.check()
    }
    Popup {
        id: popup

        parent: editor.area
        x: editor.area.cursorRectangle.x - 28
        // The editor lies at the foot of the window, so there is more room above the line.
        y: editor.area.cursorRectangle.y - height - Theme.tight
        width: 280
        height: Math.min(editor.choices.length, 7) * 24 + 2 * padding
        margins: Theme.tight
        padding: Theme.tight
        closePolicy: Popup.CloseOnPressOutside
        onClosed: if (editor.choices.length > 0) editor.choices = []
        background: PopupGround {}

        ListPane {
            id: list

            anchors.fill: parent
            objectName: "completions"
            model: editor.choices
            keyNavigationWraps: true
            Accessible.name: "Completions"

            delegate: ListRow {
                required property var modelData
                required property int index

                width: list.width
                height: 24
                text: modelData.text
                detail: modelData.detail
                icon.name: modelData.icon
                font: Theme.codeFont
                highlighted: ListView.isCurrentItem
                focusPolicy: Qt.NoFocus
                onClicked: editor.complete(index)
            }
        }
    }
}
