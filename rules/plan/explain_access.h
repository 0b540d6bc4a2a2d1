#pragma once

#include "rules/plan/explain.h"

namespace rowsmith {

PlanStep explainAccess(const Analysis& analysis, const BoundStatement& statement, const Access& access);

} // namespace rowsmith
