#pragma once

#include "rules/plan/explain.h"

namespace rowsmith {

PlanStep explainOutsideAccess(const Analysis& analysis, const BoundStatement& statement, const Access& access);
PlanStep explainOutsideUpkeep(const Analysis& analysis, const WritePlan& plan, const OutsideUpkeep& upkeep);

} // namespace rowsmith
