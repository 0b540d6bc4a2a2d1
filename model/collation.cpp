#include "model/collation.h"

#include <QCollator>
#include <QString>

#include <algorithm>

namespace rowsmith {
namespace {

QString decoded(std::string_view text) {
    return QString::fromUtf8(QByteArrayView(text));
}

} // namespace

std::string foldText(std::string_view text, const Collation& collation) {
    if (collation.padSpace)
        text = text.substr(0, text.find_last_not_of(' ') + 1);
    // SQLite's NOCASE compares in lower case and MySQL in upper case, which decides where "_" sorts.
    if (collation.letterCase == Collation::Case::AsciiBlind)
        return asciiLower(text);
    const bool caseBlind = collation.letterCase == Collation::Case::Blind;
    if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) {
        std::string folded(text);
        for (char& c : folded)
            c = caseBlind && c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
        return folded;
    }
    if (!caseBlind && !collation.accentBlind)
        return std::string(text);
    QString folded = decoded(text);
    if (collation.accentBlind) {
        folded = folded.normalized(QString::NormalizationForm_D);
        folded.removeIf([](QChar c) { return c.category() == QChar::Mark_NonSpacing; });
    }
    return (caseBlind ? folded.toUpper() : folded).toStdString();
}

std::weak_ordering compareText(std::string_view one, std::string_view other, const Collation& collation) {
    if (!collation.folds() && !collation.linguistic)
        return one <=> other;
    const std::string left = foldText(one, collation);
    const std::string right = foldText(other, collation);
    if (collation.linguistic) {
        thread_local const QCollator dictionary{QLocale(QLocale::English)};
        if (const int order = dictionary.compare(decoded(left), decoded(right)))
            return order <=> 0;
    }
    return left <=> right;
}

} // namespace rowsmith
