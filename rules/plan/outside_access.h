#pragma once

#include "rules/plan/access_builder.h"

#include <vector>

namespace rowsmith {

struct OutsideOffer {
    Access access;
    FetchedRows fetched;
};

/// The ways in which a search index or the SQL database can serve the use next, with their estimates. A search is only
/// ever a use's first step, and settles none of its columns: its index may hold rows that are gone. `identity` links
/// the use to itself, and `first` says that no access comes before.
std::vector<OutsideOffer> outsideAccesses(const PlanningContext& context, const std::vector<UseProgress>& progress,
                                          const Link& identity, bool first);

/// Whether a search index of the predicate's column can test it.
bool canSearch(const Table& table, const Predicate& predicate);

} // namespace rowsmith
