#pragma once

#include "rules/advisor/costing.h"

#include <optional>
#include <vector>

namespace rowsmith {

/// What a choice of candidates costs, and how to find a good one.
class Objective {
public:
    Objective(Workbench& bench, const Candidates& candidates, Costing costing);

    double storage(const Choice& choice) const;
    /// It has what is pinned, holds every table, and fits.
    bool allows(const Choice& choice, double budget) const;

    /// The best choice by the linear costs.
    std::optional<Choice> solve(double budget, const Progress& progress) const;

    /// Adds, drops and swaps single candidates, and puts one in place of two, while that lowers the cost with the
    /// writes planned exactly, which mends what the linear costs miss. Stops early when cancelled.
    void polish(Choice& choice, double budget, const Progress& progress);

private:
    struct WriteCost {
        int statement = 0;
        int position = 0; ///< Among the writes.
        double cost = 0;
        std::vector<int> tables; ///< Those whose candidates can change its plan.
    };

    double readCost(const Demand& demand) const;
    void replan(WriteCost& write);
    bool improves(const std::vector<int>& flipped, double budget);
    bool joinsWithSibling(int old, double budget);

    Workbench& bench_;
    const Candidates& candidates_;
    Costing costing_;
    double floor_ = 0; ///< No design costs less.
    double simplicity_ = 0;
    double mirrorBytes_ = 0;
    std::vector<double> prices_;            ///< For each candidate, what having it at all is charged.
    std::vector<std::vector<int>> readers_; ///< For each candidate, the statements' demands that it can serve.
    std::vector<std::vector<int>> writers_; ///< For each table, the writes whose plans have ever involved it.

    std::vector<WriteCost> writes_;
    double storage_ = 0;
    int effort_ = 0;
};

} // namespace rowsmith
