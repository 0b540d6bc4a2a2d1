#pragma once

#include "rules/checks/finding.h"
#include "rules/plan/analysis.h"

#include <string>
#include <string_view>
#include <vector>

// Any thread may call these.

namespace rowsmith {

/// Runs every rule. Quick enough to follow every edit, and every move of a hovering table.
Findings checkDesign(const Analysis& analysis);

/// Runs only the rules that can raise an error, and keeps only the errors: what an export or the advisor must know.
Findings checkErrors(const Analysis& analysis);

/// Throws InputError, quoting the first few errors, if there are any. `action` is what they block: "export data".
void requireNoErrors(const Analysis& analysis, std::string_view action);

/// What an edit does to the findings, leaving out those that are accepted. A finding that grows more severe counts as
/// added, and one that grows less severe as cleared.
struct FindingChanges {
    std::vector<Finding> added;
    std::vector<Finding> cleared;
};

FindingChanges compareFindings(const Findings& before, const Findings& after);

/// Saves the user's reason for living with a warning. Throws InputError for an error, or if the reason is blank.
void acceptFinding(Design& design, const Finding& finding, const std::string& reason);

void withdrawAcceptance(Design& design, std::string_view findingId);

} // namespace rowsmith
