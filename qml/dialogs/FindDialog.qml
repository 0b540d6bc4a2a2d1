import QtQuick
import QtQuick.Controls.Basic
import Rowsmith

Sheet {
    id: sheet

    preferredWidth: 560
    preferredHeight: 420
    header: null
    footer: null
    horizontalPadding: Theme.padding
    verticalPadding: Theme.padding
    closePolicy: Popup.CloseOnEscape | Popup.CloseOnPressOutside
    onOpened: picker.focusField()

    FindModel {
        id: finder

        session: Session
    }
    Picker {
        id: picker

        rows: finder.matches
        placeholder: "Find a table, a column or an HTable"
        onTextChanged: finder.search(text)
        onChosen: index => {
            finder.choose(index);
            sheet.close();
        }
    }
}
