#include "model/import/script/cursor.h"

#include "model/import/text.h"

#include <algorithm>
#include <charconv>

namespace rowsmith::script {

using sql::Token;
using sql::TokenKind;

const Token& Cursor::take() {
    const Token& token = peek();
    rest_ = rest_.subspan(atEnd() ? 0 : 1);
    return token;
}

void Cursor::skip() {
    int depth = 0;
    do {
        const Token& token = take();
        depth += token.is('(') || token.is('[') ? 1 : token.is(')') || token.is(']') ? -1 : 0;
    } while (depth > 0 && !atEnd());
}

bool Cursor::skipTo(Words words) {
    while (!atEnd() && !peek().isOneOf(words))
        skip();
    return !atEnd();
}

bool Cursor::accept(char symbol) {
    const bool found = peek().is(symbol);
    if (found)
        take();
    return found;
}

bool Cursor::accept(std::string_view phrase) {
    for (size_t count = 0; count < rest_.size(); ++count) {
        const size_t length = rest_[count].text.size();
        if (length > phrase.size() || (length < phrase.size() && phrase[length] != ' ') ||
            !rest_[count].is(phrase.substr(0, length)))
            break;
        if (length == phrase.size()) {
            rest_ = rest_.subspan(count + 1);
            return true;
        }
        phrase.remove_prefix(length + 1);
    }
    return false;
}

bool Cursor::acceptAny(Words phrases) {
    return std::ranges::any_of(phrases, [&](std::string_view phrase) { return accept(phrase); });
}

bool Cursor::has(std::string_view phrase) const {
    for (Cursor ahead = *this; !ahead.atEnd(); ahead.skip()) {
        if (ahead.accept(phrase))
            return true;
    }
    return false;
}

Cursor Cursor::group() {
    if (!peek().is('('))
        throw NotUnderstood{"an opening parenthesis"};
    int depth = 0;
    for (size_t i = 0; i < rest_.size(); ++i) {
        depth += rest_[i].is('(') ? 1 : rest_[i].is(')') ? -1 : 0;
        if (depth == 0) {
            const Cursor inside(rest_.subspan(1, i - 1));
            rest_ = rest_.subspan(i + 1);
            return inside;
        }
    }
    throw NotUnderstood{"a closing parenthesis"};
}

std::vector<Cursor> Cursor::items() const {
    std::vector<Cursor> found;
    for (Cursor ahead = *this; !ahead.atEnd(); ahead.take()) {
        const auto start = ahead.rest_;
        while (!ahead.atEnd() && !ahead.peek().is(','))
            ahead.skip();
        if (start.size() > ahead.rest_.size())
            found.emplace_back(start.first(start.size() - ahead.rest_.size()));
    }
    return found;
}

std::string Cursor::name() {
    // SQLite takes a string for a name, and so does MySQL's "a" under ANSI_QUOTES.
    if (!peek().isName() && peek().kind != TokenKind::String)
        throw NotUnderstood{"a name"};
    std::string text = take().value();
    if (text.find('\0') != std::string::npos || !isUtf8(text))
        throw NotUnderstood{"a name in UTF-8"};
    return text;
}

std::vector<std::string> Cursor::path() {
    std::vector<std::string> parts{name()};
    while (accept('.'))
        parts.push_back(peek().is('.') ? "" : name());
    return parts;
}

TableName Cursor::tableName() {
    std::vector<std::string> parts = path();
    return {std::move(parts.back()), parts.size() > 1 ? std::move(parts[parts.size() - 2]) : ""};
}

std::vector<std::string> Cursor::nameList() {
    std::vector<std::string> names;
    for (Cursor item : group().items()) {
        item.accept("period");
        names.push_back(item.atEnd() ? "period" : item.path().back());
    }
    return names;
}

std::optional<int64_t> Cursor::integer() {
    const size_t sign = peek().is('-') ? 1 : 0;
    const std::string_view digits = peek(sign).text;
    int64_t number = 0;
    if (peek(sign).kind != TokenKind::Number ||
        std::from_chars(digits.data(), digits.data() + digits.size(), number).ec != std::errc())
        return std::nullopt;
    rest_ = rest_.subspan(sign + 1);
    return sign ? -number : number;
}

std::string Cursor::textSince(const Cursor& start) const {
    return std::string(Cursor(start.rest_.first(start.rest_.size() - rest_.size())).view());
}

std::string_view Cursor::view() const {
    return atEnd() ? std::string_view() : std::string_view(rest_.front().text.begin(), rest_.back().text.end());
}

std::string Cursor::summary(size_t mostWords) const {
    std::string words;
    for (size_t i = 0; i < mostWords && peek(i).kind == TokenKind::Word; ++i)
        (words += i > 0 ? " " : "") += peek(i).text;
    if (words.empty())
        return peek().isLiteral() ? "a value" : atEnd() ? "the end" : excerpt(peek().text);
    return excerpt(words);
}

} // namespace rowsmith::script
