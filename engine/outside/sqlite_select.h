#pragma once

#include "engine/outside/sql_cursor.h"
#include "model/sqlite.h"

#include <string>

namespace rowsmith {

/// Teaches the connection the collations and functions that a SqlSelect names. It must outlive the runner's answers.
SqlRunner sqliteRunner(const sqlite::Database& database);

/// " COLLATE " and our name for the way a column of fitted values compares, or "" where that is by its bytes. For
/// `equalityOnly` it leaves out a dictionary's order, which is slow and cannot find a prefix.
std::string collateClause(const Column& column, bool equalityOnly);

} // namespace rowsmith
