import QtQuick
import Rowsmith

// A TextBox that always shows `value`: what is typed counts only once the model has taken it.
TextBox {
    property string value

    signal entered(typed: string)

    text: value
    autoScroll: activeFocus
    onEditingFinished: {
        const typed = text;
        text = Qt.binding(() => value);
        if (typed !== value)
            entered(typed);
    }
}
