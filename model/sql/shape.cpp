#include "model/sql/shape.h"

#include <algorithm>
#include <map>

namespace rowsmith::sql {
namespace {

bool holdsOnly(std::string_view text, std::string_view marks, bool digits) {
    return text.size() <= 40 && std::ranges::all_of(text, [&](char c) {
               return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (digits && c >= '0' && c <= '9') ||
                      marks.find(c) != std::string_view::npos;
           });
}

bool isTypeOfLiteral(const Token& token) {
    return token.isOneOf({"date", "time", "timestamp", "timestamptz", "uuid", "json", "jsonb"});
}

} // namespace

const Token& Shape::at(size_t index) const {
    static const Token none;
    return index < tokens_.size() ? tokens_[index] : none;
}

void Shape::read(std::span<const Token> tokens) {
    tokens_ = tokens;
    roles_.resize(tokens.size());
    levels_.assign(1, {.opener = tokens.size() + 1});
    key_.clear();
    values_ = 0;
    for (size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        const Role role = roles_[i] = roleOf(i);
        if (role == Role::Dropped)
            continue;
        if (role != Role::Kept) {
            ++values_;
            if (levels_.back().list && key_.ends_with("?,"))
                key_.pop_back();
            else
                key_ += role == Role::Infix ? '%' : '?';
        } else if (token.is('(')) {
            open(i);
        } else if (token.is(')')) {
            close();
        } else if (token.kind == TokenKind::Symbol) {
            levels_.back().argument += token.is(',') ? 1 : 0;
            key_ += token.text;
        } else {
            appendWord(token);
        }
    }
}

void Shape::appendWord(const Token& token) {
    const size_t start = key_.size();
    if (token.kind == TokenKind::QuotedName)
        token.appendValue(key_);
    else
        key_ += token.text;
    key_ += ' ';
    if (token.kind != TokenKind::Word && token.text[0] != '`')
        return;
    for (char& c : std::span(key_).subspan(start))
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c;
    const std::string_view word = std::string_view(key_).substr(start);
    Level& level = levels_.back();
    if (word == "by " || word == "having " || word == "limit " || word == "select ")
        level.ordering = word == "by ";
    level.rows = word == "values " || word == "value ";
}

void Shape::open(size_t index) {
    const Level& outer = levels_.back();
    const bool list = at(index - 1).is("in") || (outer.list && at(index - 1).isOneOf({"(", ","}));
    levels_.push_back({.opener = index, .keyStart = key_.size(), .rows = outer.rows, .list = list});
    key_ += '(';
}

/// A row that repeats the one before it adds nothing to the key.
void Shape::close() {
    key_ += ')';
    if (levels_.size() == 1)
        return;
    const size_t start = levels_.back().keyStart;
    levels_.pop_back();
    const std::string_view key = key_;
    if ((levels_.back().rows || levels_.back().list) && start > 0 && key[start - 1] == ',' &&
        key.substr(0, start - 1).ends_with(key.substr(start)))
        key_.resize(start - 1);
}

Shape::Role Shape::roleOf(size_t index) {
    const Token& token = tokens_[index];
    const Token& before = at(index - 1);
    const Token& after = at(index + 1);
    switch (token.kind) {
    case TokenKind::Word:
        if (after.kind == TokenKind::String && isTypeOfLiteral(token))
            return Role::Dropped;
        return levels_.back().rows && token.isOneOf({"null", "true", "false"}) && before.isOneOf({"(", ","})
                   ? Role::Value
                   : Role::Kept;
    case TokenKind::Symbol:
        return (token.is('-') || token.is('+')) && after.kind == TokenKind::Number && isSign(index) ? Role::Dropped
                                                                                                    : Role::Kept;
    case TokenKind::QuotedName:
        return Role::Kept;
    case TokenKind::Number:
        return staysNumber(index) ? Role::Kept : Role::Value;
    case TokenKind::String:
        if (isTypeOfLiteral(before))
            return Role::Typed;
        if (before.isOneOf({"like", "ilike"}) && token.value().starts_with('%'))
            return Role::Infix;
        return staysString(index) ? Role::Kept : Role::Value;
    default:
        return Role::Value;
    }
}

bool Shape::isSign(size_t index) const {
    const Token& before = at(index - 1);
    return (before.kind == TokenKind::Symbol && !before.is(')') && !before.is(']')) ||
           before.isOneOf({"select", "between", "and", "or", "then", "else", "when"});
}

bool Shape::staysNumber(size_t index) const {
    const Token& before = at(index - 1);
    const Token& after = at(index + 1);
    const Level& level = levels_.back();
    if (tokens_[index].text.size() > 6 || before.is('='))
        return false;
    if (before.is("limit"))
        return !after.is(',') || tokens_[index].text == "0";
    if (before.isOneOf({"top", "first", "next", "interval"}) || (before.is(',') && at(index - 3).is("limit")))
        return true;
    if (level.ordering && before.isOneOf({"by", ","}))
        return tokens_[index].text.size() <= 2;
    if (tokens_[index].text == "1" && (before.is("select") || (before.is('(') && at(index - 2).is("count"))))
        return true;
    const Token& function = at(level.opener - 1);
    if (function.isOneOf(
            {"numeric", "decimal", "char", "varchar", "character", "varying", "timestamp", "datetime", "binary"}))
        return at(level.opener - 2).isOneOf({"as", "::", "character"});
    return level.argument > 0 && tokens_[index].text.size() <= 3 &&
           function.isOneOf({"round", "trunc", "truncate", "substr", "substring", "left", "right"});
}

bool Shape::staysString(size_t index) const {
    const Token& before = at(index - 1);
    const Level& level = levels_.back();
    const std::string_view text = tokens_[index].text;
    if (before.is('=') || level.rows || level.list)
        return false;
    if (before.is("interval") || (at(index + 1).is("::") && at(index + 2).is("interval")))
        return holdsOnly(text, "' :.-", true);
    if (before.isOneOf({"escape", "separator"}))
        return text.size() <= 4;
    if (before.isOneOf({"->", "->>", "zone", "as"}))
        return holdsOnly(text, "'\"$._/ ", false);
    const Token& function = at(level.opener - 1);
    const bool format = level.argument == 0 ? function.isOneOf({"date_trunc", "date_part", "strftime"})
                                            : function.isOneOf({"to_char", "to_date", "to_timestamp", "date_format",
                                                                "str_to_date", "json_extract", "string_agg"});
    return format && holdsOnly(text, "'\"$%_-/:., 124", false);
}

std::string Shape::text() const {
    std::string text;
    std::map<std::string_view, int> named;
    int count = 0;
    for (size_t i = 0; i < tokens_.size(); ++i) {
        const Token& token = tokens_[i];
        // A dropped token leaves its space to the value after it.
        if (i > 0 && roles_[i - 1] != Role::Dropped &&
            (token.offset > tokens_[i - 1].end() || (roles_[i] != Role::Kept && tokens_[i - 1].isName())))
            text += ' ';
        if (roles_[i] == Role::Kept)
            text += token.text;
        if (roles_[i] == Role::Kept || roles_[i] == Role::Dropped)
            continue;
        const bool shared = token.kind == TokenKind::Parameter && token.text.size() > 1;
        const int number = shared ? named.try_emplace(token.text, count + 1).first->second : count + 1;
        count = std::max(count, number);
        const std::string parameter = "$" + std::to_string(number);
        if (roles_[i] == Role::Typed)
            text += "CAST(" + parameter + " AS " + std::string(tokens_[i - 1].text) + ")";
        else
            text += roles_[i] == Role::Infix ? "CONCAT('%', " + parameter + ", '%')" : parameter;
    }
    return text;
}

} // namespace rowsmith::sql
