#pragma once

#include "model/schema.h"
#include "model/value.h"
#include "tests/support/dice.h"

#include <string>
#include <vector>

namespace rowsmith::testing {

struct Database {
    Schema schema;
    std::vector<std::vector<Row>> rows; ///< For each table: whole and fitted, as a RowSource gives them.
};

struct DatabaseOptions {
    Dialect dialect = Dialect::Sqlite; ///< Or PostgreSql or MySql: those for which there is an oracle.
    int tables = 4;
    int rows = 12; ///< The most in a table.
};

/// A small database that keeps all its constraints. It has most types and collations; composite, nullable, unique,
/// self-referencing and cascading foreign keys; generated ids, defaults, and tables without a primary key. A foreign
/// key never refers to a later table or row. Values come from small pools, so that conditions and joins often match,
/// and fractions are quarters, so that SQLite's doubles add them exactly.
Database randomDatabase(uint64_t seed, const DatabaseOptions& options = {});

/// `usual` times ROWSMITH_ROUNDS, which asks a property test for a longer search.
int databaseCount(int usual);

/// A fitted value that is not NULL, from the first `variety` or so of the column's pool.
Value randomValue(Dice& dice, const Column& column, int variety = 8);

/// The value as the dialect spells it.
std::string literalSql(const Value& value, const Type& type, Dialect dialect);

/// The CREATE TABLE and INSERT statements that make the database, in its own dialect.
std::string scriptOf(const Database& database);

} // namespace rowsmith::testing
