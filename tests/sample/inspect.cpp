#include "tests/sample/inspect.h"

#include "model/decimal.h"
#include "model/facts.h"
#include "model/sqlite.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <unordered_set>

namespace rowsmith {
namespace {

bool suits(const Value& value, const Column& column) {
    const Type& type = column.type;
    if (isNull(value))
        return column.nullable;
    if (fitValue(value, type) != value)
        return false;
    if (const auto* blob = std::get_if<Blob>(&value))
        return type.length == 0 || std::ssize(blob->bytes) <= type.length;
    if (type.kind == TypeKind::Decimal && type.precision > 0) {
        const Decimal number = Decimal::parse(displayText(value)).value();
        return number.digits.empty() || number.exponent <= type.precision - type.scale;
    }
    if (!type.labels.empty())
        return std::ranges::count(type.labels, displayText(value)) > 0;
    return type.length == 0 || std::ssize(displayText(value)) <= type.length;
}

/// Nothing if a part is NULL.
std::optional<std::string> keyOf(const Table& table, const Row& row, const std::vector<int>& columns) {
    std::string key;
    for (const int column : columns) {
        if (isNull(row[column]))
            return std::nullopt;
        appendMatchKey(key, row[column], table.column(column).collation);
    }
    return key;
}

bool repeats(const Table& table, const std::vector<Row>& rows, const std::vector<int>& columns) {
    std::unordered_set<std::string> seen;
    return std::ranges::any_of(rows, [&](const Row& row) {
        const auto key = keyOf(table, row, columns);
        return key && !seen.insert(*key).second;
    });
}

bool hasOrphans(const Sample& sample, int table, const ForeignKey& key) {
    std::unordered_set<std::string> parents;
    for (const Row& row : sample.rows(key.table))
        parents.insert(keyOf(sample.schema().tables[key.table], row, key.references).value_or(""));
    return std::ranges::any_of(sample.rows(table), [&](const Row& row) {
        const Table& parent = sample.schema().tables[key.table];
        Row wanted(parent.width());
        for (size_t i = 0; i < key.columns.size(); ++i)
            wanted[key.references[i]] = fitValue(row[key.columns[i]], parent.column(key.references[i]).type).value();
        const auto reference = keyOf(parent, wanted, key.references);
        return reference && !parents.contains(*reference);
    });
}

bool failsCheck(const Table& table, const std::vector<Row>& rows, const Check& check) {
    std::vector<std::string> columns;
    columns.reserve(table.columns.size());
    for (const Column& column : table.columns)
        columns.push_back(fmt::format("CAST(? AS {}) AS {}", column.type.isNumber() ? "NUMERIC" : "TEXT",
                                      sqlite::quoteName(column.name)));
    const sqlite::Database database;
    sqlite::Query query(database, fmt::format("SELECT 1 FROM (SELECT {}) WHERE NOT ({})", joined(columns), check.sql));
    return std::ranges::any_of(rows, [&](const Row& row) {
        query.start(row);
        return query.next();
    });
}

std::string brokenIn(const Sample& sample, int index) {
    const Table& table = sample.schema().tables[index];
    const std::vector<Row>& rows = sample.rows(index);
    for (int column = 0; column < table.width(); ++column) {
        for (const Row& row : rows) {
            if (!suits(row.at(column), table.column(column)))
                return fmt::format("{} {} holds {}", table.column(column).name, typeName(table.column(column).type),
                                   displayText(row[column]));
        }
    }
    if (repeats(table, rows, table.identity()))
        return "the identity repeats";
    for (const Index& each : table.indexes) {
        if (each.unique && repeats(table, rows, each.columns))
            return joined(table.columnNames(each.columns)) + " repeats";
    }
    for (const ForeignKey& key : table.foreignKeys) {
        if (!key.columns.empty() && hasOrphans(sample, index, key))
            return joined(table.columnNames(key.columns)) + " has orphans";
    }
    for (const Check& check : table.checks) {
        if (failsCheck(table, rows, check))
            return check.sql + " fails";
    }
    return "";
}

} // namespace

std::shared_ptr<const Sample> generated(const Schema& schema, int64_t rows, uint64_t seed) {
    return makeSample({.schema = schema}, {rows, seed});
}

int64_t totalRows(const Sample& sample) {
    int64_t total = 0;
    for (int table = 0; table < std::ssize(sample.schema().tables); ++table)
        total += sample.rowCount(table);
    return total;
}

std::string brokenConstraint(const Sample& sample) {
    for (int table = 0; table < std::ssize(sample.schema().tables); ++table) {
        if (const std::string broken = brokenIn(sample, table); !broken.empty())
            return sample.schema().tables[table].name + ": " + broken;
    }
    return "";
}

Schema measured(const Sample& sample) {
    Schema schema = sample.schema();
    measureFacts(schema, sample);
    return schema;
}

} // namespace rowsmith
