#pragma once

#include "rules/plan/explain.h"

namespace rowsmith {

/// "price < :most"
std::string conditionText(const BoundStatement& statement, const std::string& column, const Predicate& predicate);

PlanStep explainAccess(const Analysis& analysis, const BoundStatement& statement, const Access& access);

} // namespace rowsmith
