#pragma once

#include "model/sqlite.h"
#include "rules/query/bound_statement.h"
#include "tests/support/random_database.h"

#include <string>
#include <vector>

namespace rowsmith::testing {

/// The Evaluator's answer on the whole tables.
std::vector<Row> answerOn(const Database& database, const BoundStatement& statement, const Row& parameters);

/// A line for each row, the same for two answers exactly when SQL calls them the same: texts are folded, and numbers
/// are spelled in one way whatever holds them. Unless `ordered`, the lines are sorted.
std::string answerText(const std::vector<Row>& rows, const std::vector<ResultColumn>& columns, bool ordered);

/// The same for a table's rows, sorted, with texts as they are and without the surrogate.
std::string tableText(const std::vector<Row>& rows, const Table& table);

/// Plain SQLite holding a database of its own dialect, with foreign keys enforced.
class SqliteOracle {
public:
    explicit SqliteOracle(const Database& database);

    /// Throws InputError where SQLite fails, as on a broken constraint. The database is then unchanged.
    std::vector<Row> run(const std::string& sql);

private:
    sqlite::Database connection_;
};

} // namespace rowsmith::testing
