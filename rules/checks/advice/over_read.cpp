#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/keys.h"
#include "rules/checks/support/tailoring.h"
#include "rules/checks/support/trial.h"
#include "rules/checks/support/waste.h"

#include <fmt/core.h>

namespace rowsmith {
namespace {

/// Only for a read with this share of the workload's time are the keys tried out.
constexpr double weightyShare = 0.05;

bool isCurable(Inspection& inspection, const Reading& reading) {
    const std::vector<Remedy> remedies = keysFor(inspection.analysis, *reading.query);
    if (remedies.empty() || inspection.traffic().share(reading.ms()) < weightyShare)
        return !remedies.empty();
    const std::optional<Trial> trial = bestTrial(inspection, remedies);
    return trial && trial->pays();
}

void check(Inspection& inspection) {
    for (int index = 0; index < std::ssize(inspection.statements()); ++index) {
        const std::optional<Waste> waste = worstWaste(inspection, index, Scans::Partial);
        if (!waste || !isGrave(inspection, *waste) || worstWaste(inspection, index, Scans::Full))
            continue;
        const Reading& reading = waste->reading;
        const bool sorts = reading.query->earlyStop && !reading.query->earlyStop->order.empty() &&
                           !reading.plan->accesses.front().paged;
        std::string message = fmt::format(
            "{} {}, which takes {}. The key {} {}.", inspection.statements()[index].name,
            waste->text(inspection.layout), durationText(reading.access->cost.ms),
            keyText(inspection.layout, reading.node()),
            sorts ? "does not hand them over in the wanted order, so all are read and sorted before the LIMIT applies"
                  : "settles only some of its conditions, and the rest are tested row by row");
        const bool curable = isCurable(inspection, reading);
        if (!curable)
            message += " No other key would pay for its writes.";
        raiseWaste(inspection, *waste, curable ? Severity::Warning : Severity::Note, std::move(message));
    }
}

} // namespace

Rule overReadRule() {
    return {{.id = "over-read",
             .severity = Severity::Warning,
             .title = "Statements that read far more than they use",
             .explanation = "A scan passes over every row between its start and its stop. Conditions that the key does "
                            "not settle are tested row by row, and an ORDER BY that is not the key's order needs all "
                            "the rows before a LIMIT can apply.",
             .when = "When a range scan or a batch of Gets reads at least 200 rows, and ten for each that is needed; a "
                     "note if no other key would pay. Quiet for a rare statement, and where `full-scan` speaks.",
             .remedy = "Put the statement's equalities first in the key, then its range or its order."},
            check};
}

} // namespace rowsmith
