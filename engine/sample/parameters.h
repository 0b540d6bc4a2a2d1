#pragma once

#include "engine/sample/sample.h"
#include "rules/query/bound_statement.h"

#include <cstdint>
#include <vector>

namespace rowsmith {

/// Values for a statement's parameters, one Row for each of `count` runs, the same for the same seed.
///
/// Reads, updates and deletes mostly find rows, through joins too. Equalities are drawn evenly from the combinations
/// that occur, as estimates assume. Inserts get keys that are new, also among the runs, and foreign keys that exist.
std::vector<Row> drawParameters(const Sample& sample, const BoundStatement& statement, int count, uint64_t seed);

} // namespace rowsmith
