#pragma once

#include "model/progress.h"

#include <optional>
#include <utility>
#include <vector>

namespace rowsmith {

/// Variables from 0 to 1 and linear constraints, solved by COIN-OR Cbc for the least cost.
class IntegerProgram {
public:
    using Terms = std::vector<std::pair<int, double>>;

    int addVariable(double cost, bool whole);
    void addConstraint(Terms terms, double lowest, double highest);

    /// The best values found within a fixed number of steps, or by the time of a cancellation. If no whole ones were,
    /// the best fractions, which the caller must round. Nothing if the constraints cannot be met.
    std::optional<std::vector<double>> solve(const Progress& progress) const;

private:
    struct Constraint {
        Terms terms;
        double lowest = 0;
        double highest = 0;
    };

    std::vector<double> costs_;
    std::vector<int> whole_;
    std::vector<Constraint> constraints_;
};

} // namespace rowsmith
