#pragma once

#include "rules/checks/inspection.h"

#include <optional>
#include <string>
#include <vector>

namespace rowsmith {

/// What an edit would do to the statements that touch the tables it moves.
struct Trial {
    double msBefore = 0; ///< Of work in each second.
    double msAfter = 0;

    struct Change {
        int statement = -1;
        double before = 1; ///< Of one execution.
        double after = 1;
    };
    Change best; ///< Those that speed up and slow down by the largest factor.
    Change worst;

    double saving() const { return msBefore - msAfter; }
    /// All told they gain, and they or one of them by enough to be worth an edit.
    bool pays() const;
    bool harms() const;
};

/// Plans only those statements, on only the HTables that they can use. Gives nothing if there are none, or if one
/// could no longer run. The edit may change and append HTables, and nothing else. If it is known to change
/// `only` one HTable, the others need not be compared.
std::optional<Trial> tryOut(Inspection& inspection, const Remedy& remedy, int only = -1);

/// The trial that saves most.
std::optional<Trial> bestTrial(Inspection& inspection, const std::vector<Remedy>& remedies, int only = -1);

/// A sentence on what following one of the paper's rules would do, going by the trial.
std::string verdictText(const Inspection& inspection, const Trial& trial);

} // namespace rowsmith
