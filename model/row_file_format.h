#pragma once

#include "model/sqlite.h"

#include <string>
#include <vector>

// What the row file's reader and writer agree on. The table rowsmith_columns(table_name, column_name, type) lists, in
// order, the columns of each table that has rows.

namespace rowsmith::row_file {

constexpr int applicationId = 0x526F7773; // "Rows"

bool isRowFile(const std::filesystem::path& file);

/// What a row file calls a table or a column, which a rename of an imported one does not change. One that was added by
/// hand is set apart, so that it never gets the values of an imported namesake.
template <typename Named>
std::string listedName(const Named& named) {
    return named.importedAs && named.importedAs->empty() ? "rowsmith_added_" + named.name
                                                         : named.importedAs.value_or(named.name);
}

/// Quoted. The table's own name, unless SQLite or we reserve it.
std::string storedTable(const std::string& name);

/// Quoted. The columns' own names, unless SQLite would confuse them.
std::vector<std::string> storedColumns(const std::vector<std::string>& names);

} // namespace rowsmith::row_file
