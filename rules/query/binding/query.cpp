#include "rules/query/binding/query.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace rowsmith::query {
namespace {

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

} // namespace

bool mentions(std::string_view sql, const std::string& column) {
    for (size_t at = 0; (at = sql.find(column, at)) != std::string_view::npos;) {
        at += column.size();
        if (at == sql.size() || !isDigit(sql[at]))
            return true;
    }
    return false;
}

bool isPlainColumn(const Term& term) {
    return term.sql.size() > 4 && isDigit(term.sql[1]) && std::isalpha(term.sql[0] & 0x7F) &&
           term.sql.find_first_of(" (") == std::string::npos;
}

std::string Query::sql(std::string_view reader, std::string_view alias) const {
    std::string text = with + (distinct ? "SELECT DISTINCT " : "SELECT ");
    for (size_t i = 0; i < outputs.size(); ++i) {
        const Term& term = outputs[i].term;
        const bool unread =
            !alias.empty() && !distinct && isPlainColumn(term) && !mentions(reader, fmt::format("{}.o{}", alias, i));
        text += i > 0 ? ", " : "";
        text += unread ? "NULL" : distinct ? collated(term, Comparing::Equality) : term.sql;
        text += " AS o";
        text += std::to_string(i);
    }
    std::string own;
    if (std::ranges::any_of(from, [](const Source& source) { return source.derived != nullptr; })) {
        own = text + filters + ending;
        for (const Source& source : from)
            own += source.text;
    }
    text += from.empty() ? "" : " FROM ";
    for (const Source& source : from) {
        text += source.text;
        if (source.derived)
            text += derivedTable(source.derived->sql(own, source.alias), source.alias,
                                 source.derived->limit || source.derived->skip);
    }
    return text + filters + ending;
}

std::string derivedTable(const std::string& select, std::string_view alias, bool limited) {
    // SQLite 3.40 loses rows when it merges a FULL JOIN into the query around it, which an OFFSET prevents.
    const bool fenced = !limited && select.find(" FULL JOIN ") != std::string::npos;
    return fmt::format("({}{}) AS {}", select, fenced ? " LIMIT -1 OFFSET 0" : "", alias);
}

Term outputOf(const Query& query, size_t index, const std::string& alias) {
    Term term = query.outputs[index].term;
    term.sql = fmt::format("{}.o{}", alias, index);
    term.constant.reset();
    term.parameter.reset();
    term.fixed = false;
    term.isSum = false;
    term.collationRank = std::min(term.collationRank, Term::CollationRank::Column);
    return term;
}

void collectColumns(std::string_view sql, std::vector<TableUse>& uses) {
    for (size_t at = 0; at + 2 < sql.size(); ++at) {
        if (sql[at] == '\'') {
            at = sql.find('\'', at + 1);
        } else if (sql[at] == '.' && sql[at + 1] == 'c' && isDigit(sql[at + 2])) {
            ColumnRef column;
            std::from_chars(&sql[sql.rfind('u', at) + 1], &sql[at], column.use);
            std::from_chars(&sql[at + 2], sql.data() + sql.size(), column.column);
            uses[column.use].columns.push_back(column.column);
        }
    }
}

} // namespace rowsmith::query
