#pragma once

#include "model/schema.h"

#include <string>
#include <vector>

namespace rowsmith {

/// How a table of some database lines up, by its columns' names, with the schema's.
struct ColumnMatch {
    std::vector<int> sources;       ///< For each of the schema's columns, the database's; -1 if it has none.
    std::vector<std::string> notes; ///< On the columns that only one of them has.
};

ColumnMatch matchColumns(const Table& source, const Table& target);

/// What to select from a SQLite table to get the schema's columns.
std::string sqliteColumns(const Table& source, const ColumnMatch& match);

} // namespace rowsmith
