#pragma once

#include "rules/plan/analysis.h"

#include <vector>

namespace rowsmith {

/// The columns that a search index needs to test all that it can of the use's conditions, in the table's order.
std::vector<int> searchColumnsFor(const Schema& schema, const TableUse& use);

/// Whether the use looks for words inside a text, which no row key can do.
bool seeksKeywords(const TableUse& use);
/// Whether any statement does.
bool seeksKeywords(const Scenario& scenario);

/// Whether any read of the plan asks this search index.
bool searches(const Plan& plan, int searchIndex);

} // namespace rowsmith
