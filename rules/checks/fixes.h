#pragma once

#include "model/progress.h"
#include "rules/checks/check.h"

#include <string>
#include <vector>

namespace rowsmith {

/// What changing to another design would do. Times and sizes are estimates.
struct Preview {
    double workloadMsBefore = 0;
    double workloadMsAfter = 0;
    double storageBytesBefore = 0;
    double storageBytesAfter = 0;
    FindingChanges findings;

    /// "a statement takes 0.31 ms on average, not 12 ms; 1.2 GiB more storage; adds 1 warning"
    std::string summary() const;
};

/// `findings` are those of `analysis`. It costs one analysis and one check of the changed design.
Preview previewChange(const Analysis& analysis, const Findings& findings, const Shared<Design>& changed);

/// An edit that is known to clear its finding and to add no error.
struct Fix {
    std::string title;
    Preview preview;
    bool asksReason = false; ///< It leaves a table or a column behind, and saves the reason.
    Shared<Design> design;
    int omissions = 0; ///< How many of the design's last omissions the reason is for.

    /// The design to change to. `reason` counts only if the fix asks for one.
    Design apply(const std::string& reason = {}) const;
};

/// Tries each of the finding's remedies, and gives those that work, the best first. Each costs one previewChange, so
/// call it when a finding is opened, and off the GUI thread.
std::vector<Fix> offeredFixes(const Analysis& analysis, const Findings& findings, const Finding& finding);

/// The same for the given ones of Findings::all, on every core.
std::vector<std::vector<Fix>> offeredFixes(const Analysis& analysis, const Findings& findings,
                                           const std::vector<int>& which, const Progress& progress = {});

} // namespace rowsmith
