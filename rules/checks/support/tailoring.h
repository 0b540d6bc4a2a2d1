#pragma once

#include "rules/checks/finding.h"
#include "rules/checks/support/traffic.h"

#include <optional>
#include <vector>

// Edits that fit a design to one statement.

namespace rowsmith {

/// Ways to give the query keys that find its rows: changing a row key, adding index tables, adding one HTable that
/// holds its whole answer. `analysis` and `query` must outlive them.
std::vector<Remedy> keysFor(const Analysis& analysis, const BoundStatement& query);

/// Ways to store what the statement joins in the HTable that it reads first, the most natural first.
std::vector<Remedy> mergesFor(const Analysis& analysis, int statement);

/// The key that the busiest read of the table wants, among those that start with the given columns; or empty.
std::vector<KeyPart> keyOfBusiestRead(const Analysis& analysis, int table, const std::vector<int>& leading = {});

} // namespace rowsmith
