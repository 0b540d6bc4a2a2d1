#include "model/sql/tokenizer.h"

#include <QByteArray>
#include <QString>

#include <algorithm>
#include <charconv>

namespace rowsmith::sql {
namespace {

/// Takes up to `most` digits off the front.
std::optional<uint32_t> takeDigits(std::string_view& rest, size_t most, int base) {
    uint32_t number = 0;
    const auto [end, error] = std::from_chars(rest.begin(), rest.substr(0, most).end(), number, base);
    if (error != std::errc())
        return std::nullopt;
    rest.remove_prefix(end - rest.data());
    return number;
}

/// The second half of a surrogate pair follows in `rest`, after `mark`.
void appendCodePoint(std::string& out, char32_t code, std::string_view& rest, std::string_view mark) {
    if (QChar::isHighSurrogate(code) && rest.starts_with(mark)) {
        rest.remove_prefix(mark.size());
        code = QChar::surrogateToUcs4(static_cast<char16_t>(code), takeDigits(rest, 4, 16).value_or(0));
    }
    out += QString::fromUcs4(&code, 1).toStdString();
}

void takePostgresEscape(std::string& out, std::string_view& rest) {
    const char c = rest[0];
    if (c >= '0' && c <= '7') {
        out += static_cast<char>(*takeDigits(rest, 3, 8));
        return;
    }
    rest.remove_prefix(1);
    if (const size_t control = std::string_view("bfnrtv").find(c); control != std::string_view::npos)
        out += "\b\f\n\r\t\v"[control];
    else if (const auto byte = c == 'x' ? takeDigits(rest, 2, 16) : std::nullopt)
        out += static_cast<char>(*byte);
    else if (const auto code = c == 'u' || c == 'U' ? takeDigits(rest, c == 'u' ? 4 : 8, 16) : std::nullopt)
        appendCodePoint(out, *code, rest, "\\u");
    else
        out += c;
}

void takeMySqlEscape(std::string& out, std::string_view& rest) {
    const char c = rest[0];
    rest.remove_prefix(1);
    if (const size_t control = std::string_view("0bnrtZ").find(c); control != std::string_view::npos)
        out += "\0\b\n\r\t\x1A"[control];
    else if (c == '%' || c == '_') // Kept for LIKE.
        (out += '\\') += c;
    else
        out += c;
}

void takeUnicodeEscape(std::string& out, std::string_view& rest) {
    const bool wide = rest[0] == '+';
    if (wide || rest[0] == '\\')
        rest.remove_prefix(1);
    else if (const auto code = takeDigits(rest, 4, 16))
        return appendCodePoint(out, *code, rest, "\\");
    if (const auto code = wide ? takeDigits(rest, 6, 16) : std::nullopt)
        appendCodePoint(out, *code, rest, "\\+00");
    else
        out += '\\';
}

using Escape = void (*)(std::string& out, std::string_view& rest);

/// `quote` is doubled in `rest`, unless it is a backslash.
void appendDecoded(std::string& out, std::string_view rest, char quote, Escape escape) {
    const char mark = escape ? '\\' : quote;
    for (;;) {
        const auto* special = std::find_if(rest.begin(), rest.end(), [&](char c) { return c == quote || c == mark; });
        const size_t plain = special - rest.begin();
        if (plain + 1 >= rest.size()) {
            out += rest;
            return;
        }
        out += rest.substr(0, plain);
        rest.remove_prefix(plain + 1);
        if (escape && *special == '\\') {
            escape(out, rest);
        } else {
            out += quote;
            rest.remove_prefix(1);
        }
    }
}

void appendQuoted(std::string& out, const Token& token) {
    const std::string_view text = token.text;
    if (text[0] == '$') {
        const size_t tag = text.find('$', 1) + 1;
        out += text.substr(tag, text.size() - 2 * tag);
        return;
    }
    const size_t opener = text[0] == '[' ? 0 : text.find(text.back());
    const std::string_view body = text.substr(opener + 1, text.size() - opener - 2);
    const char prefix = opener > 0 && text[0] != '_' ? static_cast<char>(text[opener - 1] | 0x20) : ' ';
    if (prefix == 'q')
        out += body.substr(1, body.size() - 2);
    else if (prefix == 'e')
        appendDecoded(out, body, text.back(), takePostgresEscape);
    else if (prefix == '&')
        appendDecoded(out, body, text.back(), takeUnicodeEscape);
    else
        appendDecoded(out, body, text.back(), token.backslashes ? takeMySqlEscape : nullptr);
}

std::string_view digitsOf(std::string_view literal) {
    return literal[1] == '\'' ? literal.substr(2, literal.size() - 3) : literal.substr(2);
}

} // namespace

void Token::appendValue(std::string& out) const {
    if (kind == TokenKind::String || kind == TokenKind::QuotedName || (kind == TokenKind::Blob && text[0] == '_')) {
        appendQuoted(out, *this);
    } else if (kind == TokenKind::Blob) {
        const std::string_view hex = digitsOf(text);
        out += QByteArray::fromHex(QByteArrayView(hex).toByteArray()).toStdString();
    } else if (kind == TokenKind::Number && text.size() > 2 && (text[1] == '\'' || (text[1] | 0x20) == 'x')) {
        const std::string_view digits = digitsOf(text);
        uint64_t number = 0;
        const auto read =
            std::from_chars(digits.data(), digits.data() + digits.size(), number, text[0] == '0' ? 16 : 2);
        out += read.ec == std::errc::result_out_of_range ? std::string(digits) : std::to_string(number);
    } else if (kind == TokenKind::Parameter) {
        out += text.substr(1);
    } else if (kind == TokenKind::Comment) {
        out += text[0] == '/' ? text.substr(2, text.size() - 4) : text.substr(text[0] == '#' ? 1 : 2);
    } else {
        out += text;
    }
}

std::string Token::value() const {
    std::string out;
    appendValue(out);
    return out;
}

void appendUnescaped(std::string& out, std::string_view escaped) {
    appendDecoded(out, escaped, '\\', takePostgresEscape);
}

} // namespace rowsmith::sql
