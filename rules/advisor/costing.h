#pragma once

#include "rules/advisor/workbench.h"

#include <vector>

namespace rowsmith {

/// One way to run a read.
struct ReadOption {
    std::vector<int> candidates; ///< Sorted.
    double ms = 0;
};

/// A read that a design must serve: a statement, or one that keeping some candidates right takes.
struct Demand {
    double rate = 0;
    std::vector<ReadOption> options; ///< By rising time.
    std::vector<int> causes;         ///< It is needed only if one of these is chosen. Empty if it always is.
    int statement = -1;              ///< Set if it is a whole SELECT of the workload.
};

/// The workload's cost in milliseconds a second, taken apart so that it is linear in the choices.
struct Costing {
    std::vector<Demand> demands;
    std::vector<double> upkeep; ///< For each candidate, its mutations.
};

Costing costCandidates(Workbench& bench, const Candidates& candidates, const Progress& progress);

} // namespace rowsmith
