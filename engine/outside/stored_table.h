#pragma once

#include "model/schema.h"

#include <string>
#include <string_view>
#include <vector>

// What the back ends share that read someone's own database.

namespace rowsmith {

/// What the source calls a table or a column.
template <typename Named>
std::string sourceName(const Named& named) {
    return named.importedAs.value_or("").empty() ? named.name : *named.importedAs;
}

inline std::string_view withoutSchema(std::string_view name, const std::string& schemaName) {
    return name.starts_with(schemaName + ".") ? name.substr(schemaName.size() + 1) : name;
}

/// Where a database has one of the schema's tables.
struct StoredTable {
    int table = 0;
    std::vector<int> columns; ///< For each of the schema's columns, the database's.
    std::vector<int> indexed; ///< The schema's columns that lead an index there.
};

/// Looks for the names that were imported, and then for those given by hand. `stored` is the database's own schema.
/// Throws InputError at `place` if the table or one of its columns is not there.
StoredTable findStored(const Schema& schema, int table, const Schema& stored, const std::string& place);

/// Whether texts that are equal under `ours` are equal under `theirs` too.
bool coversEquality(const Collation& theirs, const Collation& ours);

} // namespace rowsmith
