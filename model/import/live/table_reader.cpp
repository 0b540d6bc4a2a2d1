#include "model/import/live/table_reader.h"

#include "model/decimal.h"
#include "model/import/rows/server_text.h"
#include "model/value.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::live {

std::string asText(const Column& column, const std::string& name, Dialect dialect) {
    if (dialect != Dialect::MySql)
        return fmt::format("CASE WHEN {0} IS DISTINCT FROM NULL THEN concat({0}) END", name);
    if (column.type.kind == TypeKind::Binary)
        return fmt::format("HEX({})", name);
    return fmt::format("CAST({}{} AS CHAR)", name, quirkOf(column, dialect) == Quirk::Bits ? " + 0" : "");
}

Value fromText(const Column& column, std::string text) {
    if (column.type.kind != TypeKind::Binary)
        return text;
    return Blob{fromHex(std::string_view(text).substr(text.starts_with("\\x") ? 2 : 0)).value_or(text)};
}

bool canEndPage(const Column& column) {
    return column.type.labels.empty() && column.type.kind != TypeKind::Double && !column.sourceType.starts_with("set");
}

TableReader::TableReader(const Connection& connection, const Table& table, const CatalogTable& source)
    : connection_(connection), table_(table), source_(source) {
    std::vector<std::string> values;
    values.reserve(table.columns.size());
    for (int i = 0; i < std::ssize(table.columns); ++i)
        values.push_back(asText(table.columns[i], name(i), connection.dialect()));
    select_ = fmt::format("SELECT {} FROM {} t", joined(values), source.from);
}

std::string TableReader::literal(int column, const std::string& text) const {
    const Type& type = table_.columns[column].type;
    if (!mySql())
        return inQuotes(text, '\'');
    if ((type.isNumber() || type.kind == TypeKind::Boolean) && Decimal::parse(text))
        return text;
    return type.kind == TypeKind::Binary && fromHex(text) ? "x'" + text + "'" : "_utf8mb4 x'" + toHex(text) + "'";
}

std::string TableReader::after(const std::vector<int>& key, const TextRow& row) const {
    std::vector<std::string> ways;
    std::string equal;
    for (const int column : key) {
        const std::string value = literal(column, row[column].value_or(""));
        ways.push_back(fmt::format("{}{} > {}", equal, name(column), value));
        equal += fmt::format("{} = {} AND ", name(column), value);
    }
    return " WHERE " + joined(ways, " OR ");
}

void TableReader::all(const Visitor& visit) const {
    if (!mySql())
        return connection_.forEach(select_, visit);
    // Qt's MySQL driver holds a whole result, so the table is read in pages.
    const std::vector<int>& key = table_.primaryKey;
    const bool keyed =
        !key.empty() && std::ranges::all_of(key, [&](int part) { return canEndPage(table_.columns[part]); });
    const bool large = std::ranges::any_of(table_.columns, [](const Column& column) { return column.type.large; });
    const int64_t page = (large ? 1000 : 20'000) * (keyed ? 1 : 10);
    std::vector<std::string> order(key.size());
    std::ranges::transform(key, order.begin(), [&](int part) { return name(part); });
    std::string where;
    int64_t read = 0;
    for (int64_t due = 0; read == due; due += page) {
        const std::string sql = keyed ? fmt::format("{}{} ORDER BY {} LIMIT {}", select_, where, joined(order), page)
                                      : fmt::format("{} LIMIT {} OFFSET {}", select_, page, read);
        connection_.forEach(sql, [&](TextRow& row) {
            if (++read == due + page && keyed)
                where = after(key, row);
            visit(row);
        });
    }
}

void TableReader::some(int64_t count, const Visitor& visit) const {
    const double share = std::min(1.0, static_cast<double>(count) / std::max(source_.rows, 1.0));
    if (!mySql()) {
        // Sampling by pages reads less, but needs enough of them to come near the count.
        const char* method = count >= 5000 || source_.rows > 1e7 ? "SYSTEM" : "BERNOULLI";
        return connection_.forEach(
            fmt::format("{} TABLESAMPLE {} ({:.12f}) REPEATABLE (1) LIMIT {}", select_, method, 100 * share, 2 * count),
            visit);
    }
    if (table_.primaryKey.empty() || !table_.columns[table_.primaryKey[0]].type.isInteger())
        return connection_.forEach(fmt::format("{} LIMIT {}", select_, count), visit);
    const std::string key = name(table_.primaryKey[0]);
    const TextRow ends = connection_.rows(fmt::format("SELECT MIN({0}), MAX({0}) FROM {1} t", key, source_.from)).at(0);
    const int64_t ranges = std::min<int64_t>(count, 50);
    const double lowest = numberIn(ends[0]).value_or(0);
    const double width = (numberIn(ends[1]).value_or(0) + 1 - lowest) / static_cast<double>(ranges);
    const auto bound = [&](int64_t range) {
        return fmt::format("{:.0f}", lowest + width * static_cast<double>(range));
    };
    for (int64_t range = 0; range < ranges; ++range) {
        connection_.forEach(fmt::format("{0} WHERE {1} >= {2} AND {1} < {3} ORDER BY {1} LIMIT {4}", select_, key,
                                        bound(range), bound(range + 1), count / ranges),
                            visit);
    }
}

void TableReader::matching(const std::vector<int>& columns, std::span<const TextRow> keys, int64_t limit,
                           const Visitor& visit) const {
    std::vector<std::string> names(columns.size());
    std::ranges::transform(columns, names.begin(), [&](int column) { return name(column); });
    while (!keys.empty() && limit > 0) {
        std::vector<std::string> tuples;
        for (const TextRow& key : keys.first(std::min<size_t>(keys.size(), 500))) {
            std::vector<std::string> values;
            values.reserve(columns.size());
            for (size_t i = 0; i < columns.size(); ++i)
                values.push_back(literal(columns[i], *key[i]));
            tuples.push_back("(" + joined(values) + ")");
        }
        keys = keys.subspan(tuples.size());
        connection_.forEach(
            fmt::format("{} WHERE ({}) IN ({}) LIMIT {}", select_, joined(names), joined(tuples), limit),
            [&](TextRow& row) {
                --limit;
                visit(row);
            });
    }
}

} // namespace rowsmith::live
