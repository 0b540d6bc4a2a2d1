#include "tests/support/answers.h"

#include "engine/sql/evaluator.h"
#include "model/collation.h"
#include "model/decimal.h"
#include "model/wording.h"

#include <sqlite3.h>

#include <algorithm>

namespace rowsmith::testing {
namespace {

std::string valueText(const Value& value, const ResultColumn& column) {
    const auto* text = std::get_if<std::string>(&value);
    if (text && !(column.type && column.type->isNumber()))
        return "'" + foldText(*text, column.collation) + "'";
    const auto number = std::holds_alternative<Blob>(value) ? std::nullopt : Decimal::parse(displayText(value));
    return number ? number->text() : displayText(value);
}

} // namespace

std::vector<Row> answerOn(const Database& database, const BoundStatement& statement, const Row& parameters) {
    Evaluator evaluator(database.schema, statement);
    evaluator.setParameters(parameters);
    for (int use = 0; use < std::ssize(statement.uses); ++use) {
        for (const Row& row : database.rows[statement.uses[use].table])
            evaluator.add(use, row);
    }
    return evaluator.result();
}

std::string answerText(const std::vector<Row>& rows, const std::vector<ResultColumn>& columns, bool ordered) {
    std::vector<std::string> lines;
    for (const Row& row : rows) {
        std::string& line = lines.emplace_back();
        for (size_t i = 0; i < columns.size(); ++i)
            line += (i > 0 ? " | " : "") + valueText(row.at(i), columns[i]);
    }
    if (!ordered)
        std::ranges::sort(lines);
    return joined(lines, "\n");
}

std::string tableText(const std::vector<Row>& rows, const Table& table) {
    std::vector<ResultColumn> columns;
    columns.reserve(table.columns.size());
    for (const Column& column : table.columns)
        columns.push_back({column.name, column.type});
    return answerText(rows, columns, false);
}

SqliteOracle::SqliteOracle(const Database& database) {
    // Some of SQLite's optimisations lose rows, with RIGHT JOIN and with RTRIM.
    sqlite3_test_control(SQLITE_TESTCTRL_OPTIMIZATIONS, connection_.handle(), ~0U);
    connection_.execute("PRAGMA foreign_keys = ON;" + scriptOf(database));
}

std::vector<Row> SqliteOracle::run(const std::string& sql) {
    std::vector<Row> rows;
    for (sqlite::Query query(connection_, sql); query.next();)
        rows.push_back(query.row());
    return rows;
}

} // namespace rowsmith::testing
