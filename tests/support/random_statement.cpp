#include "tests/support/random_statement.h"

#include "model/wording.h"
#include "tests/support/sql_writer.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::testing {
namespace {

constexpr int manyValues = 60;

bool isForeign(const Table& table, int column) {
    return std::ranges::any_of(table.foreignKeys,
                               [&](const ForeignKey& key) { return std::ranges::count(key.columns, column) > 0; });
}

/// A row whose keys are likely to be new, and whose foreign keys nearly always exist.
Row newRow(const Database& database, const Table& table, Dice& dice) {
    Row row;
    for (int i = 0; i < std::ssize(table.columns); ++i) {
        const Column& column = table.columns[i];
        const bool key = table.isUnique({i}, true) || std::ranges::count(table.primaryKey, i) > 0;
        row.push_back(column.nullable && dice.oneIn(5) ? Value() : randomValue(dice, column, key ? manyValues : 8));
    }
    for (const ForeignKey& key : table.foreignKeys) {
        if (database.rows[key.table].empty() || dice.oneIn(20))
            continue;
        const Row& parent = dice.pick(database.rows[key.table]);
        const bool none = table.anyNullable(key.columns) && dice.oneIn(5);
        for (size_t i = 0; i < key.columns.size(); ++i)
            row[key.columns[i]] = none ? Value() : parent[key.references[i]];
    }
    return row;
}

std::string insertSql(const Database& database, int index, SqlWriter& writer) {
    const Table& table = database.schema.tables[index];
    Dice& dice = writer.dice();
    std::vector<int> columns;
    for (int i = 0; i < std::ssize(table.columns); ++i) {
        const Column& column = table.columns[i];
        const bool optional = column.generated || column.nullable || !column.defaultSql.empty();
        if (!optional || isForeign(table, i) || dice.oneIn(2) ||
            (columns.empty() && i + 1 == std::ssize(table.columns)))
            columns.push_back(i);
    }
    const std::string start = fmt::format("INSERT INTO {} ({})", table.name, joined(table.columnNames(columns)));
    const bool selects = dice.oneIn(6);
    std::vector<std::string> rows;
    for (int count = !selects && dice.oneIn(4) ? 2 + dice.below(2) : 1; count > 0; --count) {
        const Row row = newRow(database, table, dice);
        std::vector<std::string> values;
        for (const int column : columns) {
            const bool copied =
                selects && std::ranges::count(table.primaryKey, column) == 0 && !table.isUnique({column}, true);
            values.push_back(copied ? table.columns[column].name
                                    : writer.constant(row[column], table.columns[column].type));
        }
        rows.push_back(joined(values));
    }
    if (selects)
        return fmt::format("{} SELECT {} FROM {} WHERE {}", start, rows[0], table.name,
                           writer.keyCondition(writer.columnsOf(index, table.name)));
    return start + " VALUES (" + joined(rows, "), (") + ")";
}

std::string assignmentsSql(const Database& database, const Table& table, SqlWriter& writer) {
    Dice& dice = writer.dice();
    const Row row = newRow(database, table, dice);
    std::vector<int> columns;
    if (!table.foreignKeys.empty() && dice.oneIn(3))
        columns = dice.pick(table.foreignKeys).columns;
    for (int count = 1 + dice.below(2); columns.empty() || count > 0; --count) {
        const int column = dice.below(table.columns.size());
        const bool key = isForeign(table, column) || std::ranges::count(table.primaryKey, column) > 0;
        if (std::ranges::count(columns, column) == 0 && (!key || dice.oneIn(4)))
            columns.push_back(column);
    }
    std::vector<std::string> assignments;
    for (const int index : columns) {
        const Column& column = table.columns[index];
        // Whether adding to a key breaks it would depend on the order of the rows.
        const bool key =
            isForeign(table, index) || table.isUnique({index}, true) || std::ranges::count(table.primaryKey, index) > 0;
        std::string value = column.type.isNumber() && !key && !isNull(row[index]) && dice.oneIn(2)
                                ? column.name + dice.word({" + ", " - "})
                                : "";
        assignments.push_back(column.name + " = " + value + writer.constant(row[index], column.type));
    }
    return joined(assignments);
}

} // namespace

Row RandomStatement::parametersFor(const BoundStatement& statement) const {
    Row values;
    for (const Parameter& parameter : statement.parameters)
        values.push_back(parameters.at(parameter.name));
    return values;
}

RandomStatement randomRead(const Database& database, uint64_t seed, int depth) {
    SqlWriter writer(database, seed);
    const SqlWriter::Select select = writer.select(depth);
    return writer.finish(select.sql, select.ordered);
}

RandomStatement randomWrite(const Database& database, uint64_t seed) {
    SqlWriter writer(database, seed);
    Dice& dice = writer.dice();
    const int index = dice.below(database.rows.size());
    const Table& table = database.schema.tables[index];
    const int verb = dice.below(8);
    if (verb < 3)
        return writer.finish(insertSql(database, index, writer), false);
    const SqlWriter::Items columns = writer.columnsOf(index, table.name);
    std::string where = dice.oneIn(3) ? writer.condition(columns, {}, 1) : "";
    // SQLite lets a subquery see the rows that an UPDATE has already changed.
    if (where.empty() || (verb < 6 && where.find(table.name + " r") != std::string::npos))
        where = writer.keyCondition(columns);
    const std::string change = verb < 6 ? "UPDATE " + table.name + " SET " + assignmentsSql(database, table, writer)
                                        : "DELETE FROM " + table.name;
    return writer.finish(change + " WHERE " + where, false);
}

} // namespace rowsmith::testing
