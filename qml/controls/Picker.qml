pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Rowsmith

// A search field over a list whose rows have a "title", a "where" and an "icon". The arrow keys and Enter work from the field.
ColumnLayout {
    id: picker

    required property RowList rows
    property alias placeholder: field.placeholderText
    property alias text: field.text
    property alias current: list.currentIndex
    property string emptyText: "Nothing matches."
    property bool chooseByClick: true

    signal chosen(index: int)

    function focusField(): void {
        field.forceActiveFocus();
    }

    spacing: Theme.gap

    TextBox {
        id: field

        Layout.fillWidth: true
        implicitHeight: 32
        iconName: "search"
        focus: true
        onTextChanged: list.currentIndex = 0
        onAccepted: if (list.count > 0) picker.chosen(Math.max(0, list.currentIndex))
        Keys.onUpPressed: list.decrementCurrentIndex()
        Keys.onDownPressed: list.incrementCurrentIndex()
    }
    ListPane {
        id: list

        Layout.fillWidth: true
        Layout.fillHeight: true
        model: picker.rows
        onCountChanged: if (currentIndex < 0 && count > 0) currentIndex = 0
        delegate: ListRow {
            required property var row
            required property int index

            width: list.width
            rightPadding: 16
            text: row.title
            detail: row.where
            icon.name: row.icon
            highlighted: ListView.isCurrentItem
            focusPolicy: Qt.NoFocus
            onClicked: {
                list.currentIndex = index;
                if (picker.chooseByClick)
                    picker.chosen(index);
            }
            onDoubleClicked: picker.chosen(index)
        }

        PlainText {
            anchors.centerIn: parent
            width: Math.min(implicitWidth, list.width - 4 * Theme.padding)
            visible: list.count === 0
            horizontalAlignment: Text.AlignHCenter
            wrapMode: Text.Wrap
            text: picker.emptyText
            color: Theme.mutedText
        }
    }
}
