#pragma once

#include "rules/plan/analysis.h"

namespace rowsmith {

/// The reads and mutations that keep every copy right. Throws InputError if the design does not hold what they need.
Plan planWrite(const Analysis& analysis, const std::shared_ptr<const BoundStatement>& statement);

} // namespace rowsmith
