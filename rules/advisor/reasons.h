#pragma once

#include "rules/plan/analysis.h"

#include <functional>
#include <string>

namespace rowsmith {

/// Which statements read the HTable, and what they cost in the plans `without` it. Empty if none does.
std::string reasonFor(const Analysis& with, int htable, const std::function<Plan(int statement)>& without);

} // namespace rowsmith
