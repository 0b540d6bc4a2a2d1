#pragma once

#include "rules/plan/analysis.h"

namespace rowsmith {

/// The cheapest way to fetch the rows of the statement's uses. Needs only the analysis's layout and sizes.
/// Throws InputError if the design does not hold something that the statement reads.
ReadPlan planRead(const Analysis& analysis, const BoundStatement& statement);

} // namespace rowsmith
