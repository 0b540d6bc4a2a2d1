#include "model/import/diagrams/pattern.h"

#include "model/import/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <cassert>

namespace rowsmith::diagram {

Pattern::Pattern(const std::string& expression)
    : expression_(std::make_unique<QRegularExpression>(QString::fromStdString(expression),
                                                       QRegularExpression::CaseInsensitiveOption |
                                                           QRegularExpression::UseUnicodePropertiesOption)) {
    assert(expression_->isValid());
}

Pattern::~Pattern() = default;

std::optional<std::vector<std::string>> Pattern::match(std::string_view text) const {
    const auto found = expression_->match(QString::fromUtf8(text));
    if (!found.hasMatch())
        return std::nullopt;
    std::vector<std::string> groups(expression_->captureCount() + 1);
    for (int i = 0; i < std::ssize(groups); ++i)
        groups[i] = found.captured(i).toStdString();
    return groups;
}

std::string Pattern::replace(std::string_view text, const char* replacement) const {
    return QString::fromUtf8(text).replace(*expression_, replacement).toStdString();
}

bool Pattern::takeOut(std::string& text) const {
    if (!match(text))
        return false;
    text = replace(text, " ");
    return true;
}

bool Pattern::matchesALine(std::string_view text) const {
    const std::string plain = withPlainSpaces(text);
    return std::ranges::any_of(trimmedLines(plain), [&](std::string_view line) {
        return !line.empty() && match(line.substr(0, 200)).has_value();
    });
}

std::vector<std::string_view> trimmedLines(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        const size_t end = std::min(text.find_first_of("\r\n"), text.size());
        lines.push_back(trimmed(text.substr(0, end)));
        text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
    }
    return lines;
}

std::string withPlainSpaces(std::string_view text) {
    return QByteArrayView(text).toByteArray().replace("\u00a0", " ").toStdString();
}

std::string unquoted(std::string_view text) {
    const bool quoted = text.size() >= 2 && (text[0] == '"' || text[0] == '`') && text.back() == text[0];
    return std::string(quoted ? text.substr(1, text.size() - 2) : text);
}

} // namespace rowsmith::diagram
