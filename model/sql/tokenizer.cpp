#include "model/sql/tokenizer.h"

#include <algorithm>
#include <array>

namespace rowsmith::sql {
namespace {

constexpr auto wordBytes = [] {
    std::array<bool, 256> table{};
    for (int c = 0; c < 256; ++c)
        table[c] = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c >= 0x80;
    return table;
}();

bool isWordByte(char c) {
    return wordBytes[static_cast<unsigned char>(c)];
}

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

bool isHexDigit(char c) {
    return isDigit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'f');
}

bool isSpace(char c) {
    return static_cast<unsigned char>(c) <= ' ';
}

/// Text pasted from web pages holds no-break spaces, and files that were joined hold byte-order marks.
size_t wideSpaceLength(std::string_view rest) {
    if (rest.starts_with("\xC2\xA0"))
        return 2;
    return rest.starts_with("\xEF\xBB\xBF") ? 3 : 0;
}

} // namespace

Tokenizer::Tokenizer(std::string_view text, LexicalRules rules, size_t start)
    : text_(text), rules_(rules), at_(start) {}

Token Tokenizer::next() {
    for (;;) {
        while (at_ < text_.size() && isSpace(text_[at_]))
            ++at_;
        if (at_ >= text_.size())
            return {.text = text_.substr(text_.size()), .offset = text_.size()};
        const size_t start = at_;
        bool backslashes = false;
        const TokenKind kind = scan(backslashes);
        if (kind != TokenKind::End && (kind != TokenKind::Comment || rules_.comments))
            return {kind, backslashes, {text_.data() + start, at_ - start}, start};
    }
}

/// Gives End for bytes that it passes over.
TokenKind Tokenizer::scan(bool& backslashes) {
    const char c = text_[at_];
    switch (c) {
    case '(':
    case ')':
    case ',':
    case ';':
        ++at_;
        return TokenKind::Symbol;
    case '\'':
        backslashes = rules_.backslashes;
        return quoted(c, backslashes, TokenKind::String);
    case '"':
        backslashes = rules_.doubleQuotedStrings && rules_.backslashes;
        return quoted(c, backslashes, rules_.doubleQuotedStrings ? TokenKind::String : TokenKind::QuotedName);
    case '`':
        return quoted(c, false, TokenKind::QuotedName);
    case '[':
        return bracketOpensName() ? quoted(']', false, TokenKind::QuotedName) : symbol();
    case '-':
        // In MySQL 5--3 is a subtraction.
        return peek(1) == '-' && !(in(Dialect::MySql) && at_ > 0 && text_[at_ - 1] != '\n' && isDigit(peek(2)))
                   ? lineComment()
                   : symbol();
    case '#':
        if (in(Dialect::SqlServer))
            return word(backslashes);
        return in(Dialect::MySql) ? lineComment() : symbol();
    case '/':
        return peek(1) == '*' ? blockComment() : symbol();
    case '*':
        if (!in(Dialect::MySql) || peek(1) != '/' || peek(2) == '*')
            return symbol();
        at_ += 2;
        return TokenKind::End;
    case '.':
        return isDigit(peek(1)) && (at_ == 0 || !(isWordByte(text_[at_ - 1]) || text_[at_ - 1] == '`')) ? number()
                                                                                                        : symbol();
    case '$':
        return dollar();
    case '?':
        ++at_;
        skipDigits();
        return TokenKind::Parameter;
    case '@':
        if (peek(1) == '@' && isWordByte(peek(2))) {
            at_ += 2;
            skipWord();
            return TokenKind::Word;
        }
        [[fallthrough]];
    case ':':
        if (!isWordByte(peek(1)) || (at_ > 0 && isDigit(text_[at_ - 1])))
            return symbol();
        ++at_;
        skipWord();
        return TokenKind::Parameter;
    default:
        if (isDigit(c))
            return number();
        if (const size_t length = (c & 0x80) != 0 ? wideSpaceLength(text_.substr(at_)) : 0) {
            at_ += length;
            return TokenKind::End;
        }
        return isWordByte(c) ? word(backslashes) : symbol();
    }
}

TokenKind Tokenizer::quoted(char closer, bool backslashes, TokenKind kind) {
    const size_t opener = at_;
    for (++at_; (at_ = text_.find(closer, at_)) != std::string_view::npos;) {
        size_t run = at_++;
        if (backslashes) {
            while (run > opener + 1 && text_[run - 1] == '\\')
                --run;
            if ((at_ - run) % 2 == 0)
                continue;
        }
        if (peek(0) != closer)
            return kind;
        ++at_;
    }
    at_ = text_.size();
    return TokenKind::Unclosed;
}

TokenKind Tokenizer::until(std::string_view closer, TokenKind kind) {
    const size_t found = text_.find(closer, at_);
    at_ = found == std::string_view::npos ? text_.size() : found + closer.size();
    return found == std::string_view::npos ? TokenKind::Unclosed : kind;
}

void Tokenizer::skipWord() {
    const bool hashes = in(Dialect::SqlServer) || in(Dialect::Oracle);
    for (; at_ < text_.size(); ++at_) {
        const char c = text_[at_];
        // In MySQL scripts, END$$ is END and a delimiter.
        const bool dollarSign = c == '$' && !(in(Dialect::MySql) && peek(1) == '$');
        if ((!isWordByte(c) && !dollarSign && !(hashes && c == '#')) || (c == '\xC2' && peek(1) == '\xA0'))
            break;
    }
}

void Tokenizer::skipDigits() {
    while (isDigit(peek(0)))
        ++at_;
}

TokenKind Tokenizer::word(bool& backslashes) {
    const size_t start = at_++;
    skipWord();
    const std::string_view name = text_.substr(start, at_ - start);
    if (name.size() == 1 && (name[0] | 0x20) == 'u' && peek(0) == '&' && (peek(1) == '\'' || peek(1) == '"')) {
        ++at_;
        return quoted(peek(0), false, peek(0) == '"' ? TokenKind::QuotedName : TokenKind::String);
    }
    if (name[0] == '_' && in(Dialect::MySql) && peek(0) == ' ' && peek(1) == '\'' &&
        (sameName(name, "_binary") || name.starts_with("_utf8")))
        ++at_;
    return peek(0) == '\'' ? prefixedString(name, backslashes) : TokenKind::Word;
}

TokenKind Tokenizer::prefixedString(std::string_view prefix, bool& backslashes) {
    if (sameName(prefix, "x"))
        return quoted('\'', false, TokenKind::Blob);
    if (sameName(prefix, "b"))
        return quoted('\'', false, TokenKind::Number);
    if (sameName(prefix, "e") && !in(Dialect::MySql))
        return quoted('\'', true, TokenKind::String);
    if ((sameName(prefix, "q") || sameName(prefix, "nq")) && in(Dialect::Oracle) && !isSpace(peek(1))) {
        const size_t pair = std::string_view("[({<").find(peek(1));
        const std::array closer{pair == std::string_view::npos ? peek(1) : "])}>"[pair], '\''};
        at_ += 2;
        return until({closer.data(), closer.size()}, TokenKind::String);
    }
    if (!sameName(prefix, "n") && !(prefix[0] == '_' && in(Dialect::MySql)))
        return TokenKind::Word;
    backslashes = rules_.backslashes;
    return quoted('\'', backslashes, sameName(prefix, "_binary") ? TokenKind::Blob : TokenKind::String);
}

TokenKind Tokenizer::number() {
    if (peek(0) == '0' && (peek(1) | 0x20) == 'x' && (isHexDigit(peek(2)) || !isWordByte(peek(2)))) {
        for (at_ += 2; isHexDigit(peek(0));)
            ++at_;
        return in(Dialect::Sqlite) || in(Dialect::PostgreSql) ? TokenKind::Number : TokenKind::Blob;
    }
    skipDigits();
    const bool whole = peek(0) != '.' || peek(1) == '.';
    if (!whole) {
        ++at_;
        skipDigits();
    }
    const size_t sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
    if ((peek(0) | 0x20) == 'e' && isDigit(peek(1 + sign))) {
        at_ += 1 + sign;
        skipDigits();
    } else if (whole && in(Dialect::MySql) && isWordByte(peek(0))) {
        skipWord();
        return TokenKind::Word;
    }
    return TokenKind::Number;
}

TokenKind Tokenizer::dollar() {
    const size_t start = at_;
    if (isDigit(peek(1)) || (in(Dialect::Sqlite) && isWordByte(peek(1)))) {
        ++at_;
        in(Dialect::Sqlite) ? skipWord() : skipDigits();
        return TokenKind::Parameter;
    }
    const bool variable = peek(1) == '(';
    size_t length = variable ? 2 : 1;
    while (isWordByte(peek(length)))
        ++length;
    if (variable && peek(length) == ')') {
        at_ += length + 1;
        skipWord();
        return TokenKind::Word;
    }
    if (variable || peek(length) != '$' || !(in(Dialect::PostgreSql) || in(Dialect::Generic)))
        return symbol();
    at_ += length + 1;
    return until(text_.substr(start, length + 1), TokenKind::String);
}

TokenKind Tokenizer::lineComment() {
    at_ = std::min(text_.find('\n', at_), text_.size());
    return TokenKind::Comment;
}

TokenKind Tokenizer::blockComment() {
    const size_t mark = peek(2) == 'M' ? 3 : 2;
    at_ += 2;
    // MariaDB hides a client command from every server behind version 999999.
    if (in(Dialect::MySql) && peek(mark - 2) == '!' && !text_.substr(at_ + mark - 1).starts_with("999999")) {
        at_ += mark - 1;
        skipDigits();
        return TokenKind::End;
    }
    if (!in(Dialect::PostgreSql) && !in(Dialect::SqlServer))
        return until("*/", TokenKind::Comment);
    for (int depth = 1; at_ < text_.size(); ++at_) {
        if (peek(0) == '/' && peek(1) == '*') {
            ++depth;
            ++at_;
        } else if (peek(0) == '*' && peek(1) == '/') {
            ++at_;
            if (--depth == 0) {
                ++at_;
                return TokenKind::Comment;
            }
        }
    }
    return TokenKind::Unclosed;
}

bool Tokenizer::bracketOpensName() const {
    if (in(Dialect::SqlServer) || in(Dialect::Sqlite))
        return true;
    // Elsewhere a bracket is a subscript or an array, as in a[i] and int [].
    const char before = at_ > 0 ? text_[at_ - 1] : ' ';
    return in(Dialect::Generic) && isWordByte(peek(1)) && !isDigit(peek(1)) && !isWordByte(before) && before != ')' &&
           before != ']' && before != '"';
}

TokenKind Tokenizer::symbol() {
    static constexpr std::array<std::string_view, 25> operators{
        "<=>", "->>", "#>>", "!~*", "<=", ">=", "<>", "!=", "==", "||", "::", ":=", "->",
        "#>",  "<<",  ">>",  "&&",  "@>", "<@", "@@", "~*", "!~", "=>", "^=", "~~"};
    const std::string_view rest = text_.substr(at_);
    size_t length = 1;
    if (!isWordByte(peek(1)) && !isSpace(peek(1))) {
        const auto* found = std::ranges::find_if(operators, [&](auto each) { return rest.starts_with(each); });
        length = found == operators.end() ? 1 : found->size();
    }
    // a<@b compares with a parameter.
    at_ += length == 2 && rest[1] == '@' && isWordByte(peek(2)) ? 1 : length;
    return TokenKind::Symbol;
}

std::vector<Token> tokenize(std::string_view text, LexicalRules rules) {
    std::vector<Token> tokens;
    Tokenizer tokenizer(text, rules);
    for (Token token = tokenizer.next(); token.kind != TokenKind::End; token = tokenizer.next())
        tokens.push_back(token);
    return tokens;
}

} // namespace rowsmith::sql
