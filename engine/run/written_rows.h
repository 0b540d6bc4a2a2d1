#pragma once

#include "rules/query/bound_statement.h"

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace rowsmith {

/// An inserted row has no `before`, and a deleted one no `after`.
struct WrittenRow {
    std::optional<Row> before;
    std::optional<Row> after;
};

/// Finds the row that has this matchKey of its identity.
using OldRows = std::function<const Row*(const std::string& identity)>;
/// Reserves `count` values of a column's sequence, and returns the first.
using NextIds = std::function<int64_t(int column, int64_t count)>;

/// What a write does to its table, from the result of its SQL. The `unknown` columns keep their old values.
/// Throws ConstraintViolation for a value that its column cannot take.
std::vector<WrittenRow> writtenRows(const Schema& schema, const BoundStatement& statement,
                                    const std::vector<Row>& results, const OldRows& oldRows, const NextIds& nextIds,
                                    const std::vector<int>& unknown = {});

} // namespace rowsmith
