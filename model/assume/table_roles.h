#pragma once

#include "model/schema.h"

#include <vector>

namespace rowsmith {

/// Whether rows can be matched over it: it names columns on both sides.
inline bool hasColumns(const ForeignKey& key) {
    return !key.columns.empty() && key.columns.size() == key.references.size();
}

/// The tables in an order that has parents before their children. A cycle is cut at a foreign key that may be NULL,
/// if it has one, and else at one that is not part of its table's primary key.
std::vector<int> parentsFirst(const Schema& schema);

/// For each table, whether it is a short list that others refer to, such as of countries or of statuses, and that does
/// not grow with the rest.
std::vector<bool> findLookupTables(const Schema& schema);

/// The table's identity and its unique keys, less those that contain another. The identity comes first if it is left.
std::vector<std::vector<int>> minimalKeys(const Table& table);

} // namespace rowsmith
