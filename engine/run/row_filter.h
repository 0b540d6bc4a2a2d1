#pragma once

#include "engine/outside/row_request.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace rowsmith {

/// A use's predicates with their operands filled in. It only spares later steps some rows: SQLite has the last word.
class RowFilter {
public:
    /// Tests only the predicates on `known` columns.
    RowFilter(const Table& table, const TableUse& use, std::span<const Value> operands, const std::vector<int>& known);

    bool passes(const Row& row) const;

private:
    const Table* table_;
    RowCondition condition_;
};

/// Nothing is like NULL, or greater than it, so with that operand no row passes. A bound that merely does not fit the
/// column is left to SQLite: every row passes but those with NULL.
ValueTest valueTest(const Table& table, const Predicate& predicate, std::span<const Value> operands);

/// Bytes that are the same for two rows exactly when these columns are equal in both.
std::string matchKey(const Table& table, const Row& row, const std::vector<int>& columns);

/// The matchKey that a row of `table` has in `to` if it equals `row` in `from`. Nothing if none can, as with a NULL.
std::optional<std::string> joinKey(const Row& row, const std::vector<int>& from, const Table& table,
                                   const std::vector<int>& to);

} // namespace rowsmith
