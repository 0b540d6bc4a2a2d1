#include "model/keywords.h"

#include <QList>
#include <QString>

#include <algorithm>

namespace rowsmith {
namespace {

QString looseCharacter(char32_t character) {
    QString loose = QString::fromUcs4(&character, 1).toLower().toUpper().normalized(QString::NormalizationForm_D);
    // The Greek iota goes too: beneath a vowel it is an accent, which upper case turns into a letter.
    constexpr char16_t capitalIota = 0x399;
    loose.removeIf([](QChar c) { return c.category() == QChar::Mark_NonSpacing || c == capitalIota; });
    return loose.toUpper();
}

} // namespace

std::string looseText(std::string_view text) {
    if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) {
        std::string loose(text);
        for (char& c : loose)
            c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
        return loose;
    }
    QString loose;
    for (const char32_t character : QString::fromUtf8(QByteArrayView(text)).toUcs4())
        loose += looseCharacter(character);
    return loose.toStdString();
}

std::vector<std::string> keywordsOf(std::string_view pattern) {
    std::vector<std::string> keywords;
    while (!pattern.empty()) {
        size_t end = std::min(pattern.find_first_of("%_\\["), pattern.size());
        if (std::string keyword = looseText(pattern.substr(0, end)); !keyword.empty())
            keywords.push_back(std::move(keyword));
        if (end < pattern.size() && pattern[end] == '[')
            end = std::min(pattern.find(']', end), pattern.size());
        pattern.remove_prefix(std::min(end + 1, pattern.size()));
    }
    return keywords;
}

} // namespace rowsmith
