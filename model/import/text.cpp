#include "model/import/text.h"

#include "model/error.h"

#include <QFile>
#include <QStringDecoder>
#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {

std::string readFileBytes(const std::filesystem::path& file) {
    QFile input(file);
    if (!input.open(QIODevice::ReadOnly))
        throw InputError(file.string(), input.errorString().toStdString());
    if (!std::filesystem::is_regular_file(file))
        throw InputError(file.string(), "it is not a regular file");
    if (static_cast<size_t>(input.size()) > mostFileBytes)
        throw InputError(file.string(), fmt::format("it is larger than {} MiB, the limit", mostFileBytes >> 20));
    return input.readAll().toStdString();
}

std::string decodeText(std::string_view bytes, const std::string& place) {
    const QByteArrayView data(bytes);
    QStringDecoder decoder(QStringConverter::encodingForData(data).value_or(QStringConverter::Utf8),
                           QStringConverter::Flag::Stateless);
    const QString text = decoder(data);
    const qsizetype bad = text.indexOf(decoder.hasError() ? QChar(QChar::ReplacementCharacter) : QChar());
    if (decoder.hasError() || bad >= 0) {
        throw InputError(fmt::format("{}, line {}", place, text.left(bad).count('\n') + 1),
                         "this is not UTF-8 text. Save the file with the UTF-8 encoding");
    }
    return text.toStdString();
}

std::string withPlainLineEnds(std::string_view text) {
    return QByteArrayView(text).toByteArray().replace("\r\n", "\n").replace('\r', '\n').toStdString();
}

bool isUtf8(std::string_view bytes) {
    return QByteArrayView(bytes).isValidUtf8();
}

std::string asUtf8(std::string_view bytes) {
    return QString::fromUtf8(QByteArrayView(bytes)).toStdString();
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view spaces = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
    return text.substr(0, text.find_last_not_of(spaces) + 1);
}

std::string excerpt(std::string_view text, size_t mostBytes) {
    size_t length = std::min(text.size(), mostBytes);
    while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80)
        --length;
    QString shown = QString::fromUtf8(QByteArrayView(text.substr(0, length))).simplified();
    shown.removeIf([](QChar c) { return c.category() == QChar::Other_Control; });
    return shown.toStdString() + (length < text.size() ? "…" : "");
}

} // namespace rowsmith
