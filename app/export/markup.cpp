#include "app/export/markup.h"

#include <QString>

namespace rowsmith {

std::string markupText(std::string_view text) {
    QString plain = QString::fromUtf8(QByteArrayView(text));
    for (QChar& c : plain) {
        // XML has no spelling for these.
        if ((c.unicode() < ' ' && c != '\n' && c != '\t') || c.unicode() >= 0xFFFE)
            c = c == '\r' ? QChar(' ') : QChar(QChar::ReplacementCharacter);
    }
    return plain.toHtmlEscaped().toStdString();
}

} // namespace rowsmith
