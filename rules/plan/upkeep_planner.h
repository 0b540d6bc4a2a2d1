#pragma once

#include "rules/plan/analysis.h"

#include <map>
#include <vector>

namespace rowsmith {

/// For each table, the columns that a write must know of the rows that it changes or looks up.
using NeededColumns = std::map<int, std::vector<int>>;

/// Follows the plan's first effect through cascades and into every node that it touches. Fills in the other effects,
/// the upkeep with its rows and bytes, and the lookups without their plans.
NeededColumns planUpkeep(const Analysis& analysis, WritePlan& plan);

} // namespace rowsmith
