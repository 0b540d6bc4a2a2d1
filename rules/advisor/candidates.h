#pragma once

#include "model/progress.h"
#include "rules/plan/analysis.h"

#include <vector>

namespace rowsmith {

/// HTables worth considering for the workload. None has a hot region, unless it is pinned.
struct Candidates {
    std::vector<HTable> htables;
    std::vector<int> pinned;
    /// For each table, the candidate that holds it under its own key; -1 for a table that is left behind.
    std::vector<int> bases;
    /// The other strategies' designs, as sorted lists of candidates.
    std::vector<std::vector<int>> seeds;
};

Candidates findCandidates(const std::shared_ptr<const Scenario>& scenario, const Design& start,
                          const Progress& progress);

/// Whether the workload inserts rows into the table with primary keys of its own, which may be taken.
bool givesKeys(const Scenario& scenario, int table);

/// A name for a candidate that says what it holds and that the design does not use yet.
std::string nameFor(const Schema& schema, const Design& design, const HTable& candidate);

} // namespace rowsmith
