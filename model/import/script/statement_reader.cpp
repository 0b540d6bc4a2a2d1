#include "model/import/script/statement_reader.h"

#include "model/import/script/statement_end.h"
#include "model/import/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::script {
namespace {

using sql::Token;
using sql::TokenKind;

constexpr size_t mostTokens = 4'000'000;
constexpr int mostUnclosed = 20;
/// More than any decision looks past its token.
constexpr size_t lookAhead = 1024;

} // namespace

template <typename Reading>
void StatementReader::readWhole(const Reading& reading) {
    for (;;) {
        tokens_.clear();
        const std::string_view text = stream_.rest();
        start_ = text.data();
        const Reach reach = reading(text);
        if (reach.seen + lookAhead <= text.size() || !stream_.more())
            return stream_.pass(reach.used);
    }
}

bool StatementReader::next() {
    do {
        if (stream_.rest().empty() && !stream_.more())
            return false;
        readWhole([&](std::string_view text) { return readStatement(text); });
    } while (tokens_.empty());
    if (kind_ == Kind::Unclosed && ++unclosed_ > mostUnclosed)
        throw InputError(stream_.input().place(line()), "too many quotes are never closed for this to be SQL");
    if (const std::string_view text = tokens_[0].text;
        kind_ == Kind::Command && sameName(text.substr(0, 9), "delimiter")) {
        const std::string_view argument = trimmed(text.substr(9));
        delimiter_ = argument.substr(0, argument.find_first_of(" \t"));
        if (delimiter_ == ";")
            delimiter_.clear();
    }
    return true;
}

StatementReader::Reach StatementReader::readStatement(std::string_view text) {
    using enum StatementEnd::Verdict;
    kind_ = Kind::Sql;
    sql::Tokenizer tokenizer(text, rules_);
    StatementEnd end(text, rules_, !delimiter_.empty());
    for (;;) {
        Token token = tokenizer.next();
        if (token.kind == TokenKind::End)
            return {text.size(), text.size()};
        if (tokens_.empty())
            start_ = token.text.data();
        if (tokens_.empty() && isCommand(text, token))
            return readLine(text, token, Kind::Command);
        if (token.kind == TokenKind::Unclosed)
            return {readLine(text, token, Kind::Unclosed).used, text.size()};
        if (const auto length = delimiterIn(text, token)) {
            token.text = token.text.substr(0, *length);
            if (*length > 0)
                keep(token);
            return {token.end() + delimiter_.size(), token.end()};
        }
        const auto verdict = end.judge(tokens_, token);
        if (verdict == Rows)
            kind_ = Kind::Insert;
        if (verdict == Terminator && token.is("go"))
            return {std::min(text.find('\n', token.end()), text.size()), token.end()};
        if (verdict != Inside)
            return {verdict == Next ? token.offset : token.end(), token.end()};
        keep(token);
    }
}

StatementReader::Reach StatementReader::readLine(std::string_view text, Token first, Kind kind) {
    const size_t end = std::min(text.find('\n', first.offset), text.size());
    first.text = text.substr(first.offset, end - first.offset);
    start_ = first.text.data();
    kind_ = kind;
    keep(first);
    return {end, end};
}

bool StatementReader::nextRow(bool wanted) {
    bool found = false;
    readWhole([&](std::string_view text) -> Reach {
        sql::Tokenizer tokenizer(text, rules_);
        Token token = tokenizer.next();
        if (token.is(','))
            token = tokenizer.next();
        if (token.is("row"))
            token = tokenizer.next();
        found = token.is('(');
        if (!found)
            return {0, token.end()};
        start_ = token.text.data();
        for (int depth = 1;;) {
            const Token part = tokenizer.next();
            // What is left of a broken row is then read as a statement, and noted.
            if (part.kind == TokenKind::End || part.kind == TokenKind::Unclosed || part.is(';')) {
                found = false;
                return {0, part.end()};
            }
            depth += part.is('(') ? 1 : part.is(')') ? -1 : 0;
            if (depth == 0)
                return {part.end(), part.end()};
            if (wanted)
                keep(part);
        }
    });
    return found;
}

/// How much of the token stands before the delimiter.
std::optional<size_t> StatementReader::delimiterIn(std::string_view text, const Token& token) const {
    if (delimiter_.empty())
        return std::nullopt;
    if (text.substr(token.offset).starts_with(delimiter_))
        return 0;
    if (token.kind == TokenKind::Word && delimiter_[0] == '$' && token.text.ends_with(delimiter_))
        return token.text.size() - delimiter_.size();
    return std::nullopt;
}

bool StatementReader::isCommand(std::string_view text, const Token& token) const {
    const char first = text[token.offset];
    if (first == '\\' || token.is("delimiter"))
        return true;
    switch (rules_.dialect) {
    case Dialect::MySql:
        return token.is("source");
    case Dialect::SqlServer:
        return first == ':' || first == '!';
    case Dialect::Oracle:
        return first == '@' || first == '!' ||
               token.isOneOf({"rem",    "remark",   "prompt",   "pro",      "set",    "spool",     "connect", "conn",
                              "define", "def",      "undefine", "whenever", "exit",   "quit",      "accept",  "column",
                              "col",    "show",     "exec",     "execute",  "start",  "host",      "pause",   "clear",
                              "desc",   "describe", "variable", "print",    "ttitle", "disconnect"});
    case Dialect::PostgreSql:
        return false;
    default:
        return first == '.' || first == '#';
    }
}

void StatementReader::keep(const Token& token) {
    if (tokens_.size() == mostTokens) {
        throw InputError(stream_.input().place(line()),
                         fmt::format("this statement has more than {} tokens, the limit", mostTokens));
    }
    tokens_.push_back(token);
}

} // namespace rowsmith::script
