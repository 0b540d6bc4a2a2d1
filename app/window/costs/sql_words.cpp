#include "app/window/costs/sql_words.h"

#include "model/sql/tokenizer.h"
#include "model/wording.h"

#include <algorithm>
#include <array>
#include <set>

namespace rowsmith::ui {
namespace {

constexpr size_t mostChoices = 50;

constexpr std::array keywords{
    "SELECT", "FROM",   "WHERE",  "JOIN", "LEFT",   "RIGHT",     "INNER",    "OUTER", "FULL",    "CROSS",  "ON",
    "USING",  "AND",    "OR",     "NOT",  "IN",     "IS",        "NULL",     "LIKE",  "BETWEEN", "EXISTS", "AS",
    "ORDER",  "GROUP",  "BY",     "ASC",  "DESC",   "HAVING",    "DISTINCT", "LIMIT", "OFFSET",  "FETCH",  "TOP",
    "UNION",  "EXCEPT", "ALL",    "WITH", "CASE",   "INTERSECT", "WHEN",     "THEN",  "ELSE",    "END",    "CAST",
    "INSERT", "INTO",   "VALUES", "SET",  "UPDATE", "DELETE",    "DEFAULT",  "TRUE",  "FALSE",   "OVER",   "COUNT",
    "SUM",    "AVG",    "MIN",    "MAX",  "TABLE",  "COALESCE",  "USER",     "FOR",   "TO",      "CHECK",  "COLUMN"};

bool leadsToTable(const sql::Token& token) {
    return token.is("FROM") || token.is("JOIN") || token.is("INTO") || token.is("UPDATE");
}

/// The tables that the statement names or, with a qualifier, the one of that name or alias.
std::set<int> namedTables(const Schema& schema, const std::vector<sql::Token>& tokens, const std::string& qualifier) {
    std::set<int> tables;
    for (size_t i = 1; i < tokens.size(); ++i) {
        const bool placed = leadsToTable(tokens[i - 1]) || tokens[i - 1].is(',') || tokens[i - 1].is('.');
        const auto table = placed && tokens[i].isName() ? schema.findTable(tokens[i].value()) : std::nullopt;
        const size_t alias = i + (i + 1 < tokens.size() && tokens[i + 1].is("AS") ? 2 : 1);
        if (table && (qualifier.empty() || sameName(tokens[i].value(), qualifier) ||
                      (alias < tokens.size() && sameName(tokens[alias].value(), qualifier))))
            tables.insert(*table);
    }
    return tables;
}

} // namespace

bool isSqlKeyword(std::string_view word) {
    return std::ranges::any_of(keywords, [&](const char* keyword) { return sameName(keyword, word); });
}

std::string spelledName(const std::string& name, Dialect dialect) {
    const auto tokens = sql::tokenize(name, {dialect});
    if (tokens.size() == 1 && tokens[0].kind == sql::TokenKind::Word && tokens[0].text == name && !isSqlKeyword(name))
        return name;
    return inQuotes(name, dialect == Dialect::MySql ? '`' : '"');
}

Completions completeSql(const Schema& schema, std::string_view sql, size_t cursor) {
    auto before = sql::tokenize(sql.substr(0, cursor), {.dialect = schema.dialect, .comments = true});
    Completions result{cursor};
    if (!before.empty() && before.back().end() == cursor && before.back().kind != sql::TokenKind::Symbol) {
        if (before.back().kind != sql::TokenKind::Word)
            return result;
        result.start = before.back().offset;
        before.pop_back();
    }
    const std::string_view typed = sql.substr(result.start, cursor - result.start);
    const auto offer = [&](Completion::Kind kind, const std::string& name, const std::string& detail) {
        if (result.choices.size() < mostChoices && sameName(name.substr(0, typed.size()), typed))
            result.choices.push_back(
                {kind, kind == Completion::Kind::Keyword ? name : spelledName(name, schema.dialect), detail});
    };
    if (!before.empty() && leadsToTable(before.back())) {
        for (const Table& table : schema.tables)
            offer(Completion::Kind::Table, table.name, "table");
        return result;
    }
    const bool qualified = before.size() >= 2 && before.back().is('.');
    const std::string qualifier = qualified ? before[before.size() - 2].value() : "";
    for (const int index : namedTables(schema, sql::tokenize(sql, {schema.dialect}), qualifier)) {
        const Table& table = schema.tables[index];
        for (const Column& column : table.columns)
            offer(Completion::Kind::Column, column.name, qualified ? typeName(column.type) : table.name);
    }
    for (size_t i = 0; !qualified && i < keywords.size(); ++i)
        offer(Completion::Kind::Keyword, keywords[i], "");
    return result;
}

} // namespace rowsmith::ui
