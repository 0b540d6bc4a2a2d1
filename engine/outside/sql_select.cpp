#include "engine/outside/sql_select.h"

#include "model/wording.h"
#include "rules/query/hooks.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

using enum Comparison;

bool isAscii(char c) {
    return c > 0 && (c & 0x80) == 0;
}

bool isLetterOrDigit(char c) {
    return (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
}

std::string likeEscaped(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        if (c == '%' || c == '_' || c == '!')
            escaped += '!';
        escaped += c;
    }
    return escaped;
}

std::optional<Value> boundFor(const SqlColumn& column, const Value& value) {
    return column.bound ? column.bound(value) : value;
}

/// Spells conditions, and appends their values in the order of their marks. A test that is not sent is "".
class ConditionWriter {
public:
    ConditionWriter(const SqlTable& table, const Table& declared, Row& values)
        : table_(table), declared_(declared), values_(values) {}

    std::vector<std::string> all(const std::vector<ValueTest>& tests) {
        std::vector<std::string> parts;
        for (const ValueTest& test : tests) {
            const size_t before = values_.size();
            std::string sql = test.column < std::ssize(table_.columns) ? spell(test) : "";
            if (sql.empty() || values_.size() > mostBoundValues)
                values_.resize(before);
            else
                parts.push_back(std::move(sql));
        }
        return parts;
    }

    std::string any(const std::vector<std::vector<ValueTest>>& alternatives) {
        constexpr size_t mostAlternatives = 200;
        const size_t before = values_.size();
        std::vector<std::string> ways;
        for (const auto& tests : alternatives) {
            ways.push_back(joined(all(tests), " AND "));
            if (ways.back().empty() || ways.size() > mostAlternatives) {
                values_.resize(before);
                return "";
            }
        }
        return ways.empty() ? "" : "(" + joined(ways, " OR ") + ")";
    }

    std::string among(const std::vector<int>& columns, const std::vector<int>& parts, std::span<const Row> keys) {
        std::vector<std::string> names;
        std::vector<std::string> marks;
        for (const int part : parts) {
            names.push_back(table_.columns[columns[part]].equated);
            marks.push_back(table_.columns[columns[part]].mark);
        }
        for (const Row& key : keys) {
            for (const int part : parts)
                values_.push_back(boundFor(table_.columns[columns[part]], key[part]).value());
        }
        if (parts.size() == 1)
            return fmt::format("{} IN ({})", names[0], joined({keys.size(), marks[0]}));
        // Each database uses an index for only one of these spellings.
        std::string list = joined({keys.size(), "(" + joined(marks) + ")"});
        if (table_.dialect == Dialect::Sqlite)
            list = "SELECT * FROM (VALUES " + list + ")";
        else if (table_.dialect == Dialect::PostgreSql)
            list = "VALUES " + list;
        return fmt::format("({}) IN ({})", joined(names), list);
    }

private:
    std::string spell(const ValueTest& test) {
        const SqlColumn& column = table_.columns[test.column];
        switch (test.comparison) {
        case Equal:
            return test.values.empty() ? "1 = 0" : compare(column, column.equated, "IN", test.values);
        case NotEqual:
            return compare(column, column.ranged, "NOT IN", test.values);
        case Less:
            return compare(column, column.ranged, "<", test.values);
        case LessOrEqual:
            return compare(column, column.ranged, "<=", test.values);
        case Greater:
            return compare(column, column.ranged, ">", test.values);
        case GreaterOrEqual:
            return compare(column, column.ranged, ">=", test.values);
        case IsNull:
        case IsNotNull:
            return column.nullable.empty()
                       ? ""
                       : column.nullable + (test.comparison == IsNull ? " IS NULL" : " IS NOT NULL");
        case StartsWith:
            return column.searched.empty() || test.values.empty()
                       ? ""
                       : startsWith(column, declared_.column(test.column).collation, displayText(test.values[0]));
        case Contains:
            return column.searched.empty() ? "" : hasKeywords(column, test.values);
        }
        return "";
    }

    std::string compare(const SqlColumn& column, const std::string& left, std::string_view how, const Row& operands) {
        if (left.empty() || operands.empty())
            return "";
        const size_t count = how.ends_with("IN") ? operands.size() : 1;
        for (const Value& operand : std::span(operands).first(count)) {
            auto value = boundFor(column, operand);
            if (!value)
                return "";
            values_.push_back(std::move(*value));
        }
        return fmt::format("{} {} ({})", left, how, joined({count, column.mark}));
    }

    std::string startsWith(const SqlColumn& column, const Collation& collation, const std::string& start) {
        if (start.empty())
            return column.nullable + " IS NOT NULL";
        if (table_.dialect == Dialect::Sqlite) {
            const std::string range = rangeOfStart(column, collation, start);
            values_.emplace_back(start);
            return fmt::format("{}rs_starts_with({}, ?, '{}')", range, column.searched,
                               query::Ordering{.collation = collation}.name());
        }
        if (collation.letterCase == Collation::Case::Sensitive && !collation.accentBlind)
            return boundFor(column, start) ? like(column.searched, likeEscaped(start) + "%") : "";
        // The first letter lets MySQL use an index. S and F may stand for ß and ligatures, which it folds otherwise.
        const bool led = table_.dialect == Dialect::MySql && column.equated == column.searched &&
                         isLetterOrDigit(start[0]) && start[0] != 'S' && start[0] != 'F';
        const std::string lead = led ? like(column.searched, start.substr(0, 1) + "%") + " AND " : "";
        return lead + looselyLike(column, {likeEscaped(start) + "%"});
    }

    /// Bounds for an index. Their ends must be characters that folding leaves as they are.
    std::string rangeOfStart(const SqlColumn& column, const Collation& collation, std::string start) {
        if (collation.folds())
            start.erase(std::ranges::find_if_not(start, isAscii), start.end());
        while (!start.empty() && (collation.folds() ? !isLetterOrDigit(start.back()) : start.back() == '\xff'))
            start.pop_back();
        if (start.empty() || column.equated.empty())
            return "";
        values_.emplace_back(start);
        ++start.back();
        values_.emplace_back(start);
        return fmt::format("{0} >= ? AND {0} < ? AND ", column.equated);
    }

    std::string hasKeywords(const SqlColumn& column, const Row& keywords) {
        constexpr size_t mostKeywords = 20;
        if (keywords.empty())
            return column.nullable + " IS NOT NULL";
        std::vector<std::string> parts;
        for (const Value& keyword : std::span(keywords).first(std::min(keywords.size(), mostKeywords))) {
            if (table_.dialect == Dialect::Sqlite) {
                values_.push_back(keyword);
                parts.push_back(fmt::format("rs_has_keyword({}, ?)", column.searched));
            } else {
                parts.push_back("%" + likeEscaped(displayText(keyword)) + "%");
            }
        }
        return table_.dialect == Dialect::Sqlite ? joined(parts, " AND ") : looselyLike(column, parts);
    }

    /// A server folds only ASCII just as we do, so it sends every other text.
    std::string looselyLike(const SqlColumn& column, const std::vector<std::string>& patterns) {
        const bool mySql = table_.dialect == Dialect::MySql;
        const std::string text = mySql ? "CONVERT(" + column.searched + " USING utf8mb4)" : column.searched;
        std::string beyondAscii = mySql ? fmt::format("LENGTH({0}) <> CHAR_LENGTH({0})", text)
                                        : fmt::format("octet_length(convert_to({0}, 'UTF8')) <> length({0})", text);
        if (!std::ranges::all_of(joined(patterns), isAscii))
            return beyondAscii;
        std::vector<std::string> parts;
        parts.reserve(patterns.size());
        for (const std::string& pattern : patterns)
            parts.push_back(
                like(mySql ? "LOWER(" + text + ")" : "lower(" + text + " COLLATE \"C\")", asciiLower(pattern)));
        return fmt::format("({} OR {})", joined(parts, " AND "), beyondAscii);
    }

    std::string like(const std::string& text, std::string pattern) {
        values_.emplace_back(std::move(pattern));
        return text + " LIKE ? ESCAPE '!'";
    }

    const SqlTable& table_;
    const Table& declared_;
    Row& values_;
};

} // namespace

std::string SqlSelect::text() const {
    return fmt::format("SELECT {} FROM {}{}{}{}{}", joined(selected), from, conditions.empty() ? "" : " WHERE ",
                       joined(conditions, " AND "), order.empty() ? "" : " ORDER BY ", joined(order));
}

std::vector<int> comparableKeyParts(const SqlTable& table, const TableRequest& request) {
    std::vector<int> parts;
    for (int part = 0; part < std::ssize(request.keyColumns); ++part) {
        if (request.keyColumns[part] >= std::ssize(table.columns))
            continue;
        const SqlColumn& column = table.columns[request.keyColumns[part]];
        const auto takes = [&](const Row& key) { return column.bound(key[part]).has_value(); };
        if (!column.equated.empty() && (!column.bound || std::ranges::all_of(request.keys, takes)))
            parts.push_back(part);
    }
    return parts;
}

bool canSort(const SqlTable& table, const TableRequest& request) {
    return std::ranges::all_of(request.order, [&](const OrderTerm& term) {
        return term.column.column < std::ssize(table.columns) && !table.columns[term.column.column].sorted.empty();
    });
}

SqlSelect selectFor(const SqlTable& table, const Table& declared, const TableRequest& request,
                    const std::vector<int>& keyParts, std::span<const Row> keys) {
    SqlSelect select{.columns = request.columns, .from = table.from};
    for (const int column : request.columns)
        select.selected.push_back(table.columns.at(column).selected);
    ConditionWriter writer(table, declared, select.values);
    select.conditions = writer.all(request.condition.all);
    if (std::string any = writer.any(request.condition.any); !any.empty())
        select.conditions.push_back(std::move(any));
    if (!keyParts.empty())
        select.conditions.push_back(writer.among(request.keyColumns, keyParts, keys));
    if (!canSort(table, request))
        return select;
    for (const OrderTerm& term : request.order) {
        const std::string& name = table.columns[term.column.column].sorted;
        // Saying where NULLs go keeps an index from giving the order, so it is said only where it is not the default.
        const bool firstByDefault = term.descending == (table.dialect == Dialect::PostgreSql);
        if (declared.column(term.column.column).nullable && term.nullsFirst != firstByDefault)
            select.order.push_back(name + (term.nullsFirst ? " IS NOT NULL" : " IS NULL"));
        select.order.push_back(term.descending ? name + " DESC" : name);
    }
    return select;
}

} // namespace rowsmith
