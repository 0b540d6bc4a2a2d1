#pragma once

#include "rules/plan/access_builder.h"

#include <vector>

namespace rowsmith {

/// Sets the access's probes, rows and cost, and returns what each of its feeds fetches. `link` is the one that it was
/// narrowed by. In a plan that is not paged, rows are also held against the other links from rows fetched before.
std::vector<FetchedRows> estimateAccess(const PlanningContext& context, const std::vector<UseProgress>& progress,
                                        Access& access, const Link* link, bool planIsPaged);

/// Sets `pageRows` for a paged access that would give `rows` in all, and returns the share of them in the first page.
double sizeFirstPage(const PlanningContext& context, Access& access, double rows);

} // namespace rowsmith
