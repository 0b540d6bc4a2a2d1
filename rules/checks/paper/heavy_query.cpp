#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/tailoring.h"
#include "rules/checks/support/trial.h"
#include "rules/checks/support/waste.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace rowsmith {
namespace {

constexpr double heavyShare = 0.2;
constexpr double heavyGets = 10;

bool isExplained(Inspection& inspection, int statement) {
    return std::ranges::any_of(inspection.findings(), [&](const Finding& finding) {
        return finding.subject.statement == statement && finding.severity == Severity::Warning;
    });
}

std::string workText(const Plan& plan) {
    std::vector<std::string> parts;
    if (plan.cost.rowsScanned > 0)
        parts.push_back(
            fmt::format("reads {} ({})", counted(plan.cost.rowsScanned, "row"), bytesText(plan.cost.blockBytes)));
    if (plan.cost.rowsWritten > 0)
        parts.push_back("writes " + counted(plan.cost.rowsWritten, "row"));
    return fmt::format("{} in {}", listed(parts), counted(std::round(plan.cost.rpcs), "round trip"));
}

void check(Inspection& inspection) {
    const Traffic& traffic = inspection.traffic();
    const HardwareProfile& hardware = inspection.analysis.scenario->hardware;
    for (int index = 0; index < std::ssize(traffic.statements); ++index) {
        const Plan& plan = inspection.analysis.plans[index];
        const Statement& statement = inspection.statements()[index];
        const double share = traffic.share(traffic.statements[index].ms);
        if (share < heavyShare || (plan.cost.ms < heavyGets * (hardware.rpcMs + hardware.seekMs) &&
                                   !worstWaste(inspection, index, Scans::Full)))
            continue;
        const std::vector<Reading>& reads = traffic.statements[index].reads;
        const auto costliest = std::ranges::max_element(reads, {}, &Reading::ms);
        const BoundStatement* query = costliest == reads.end() ? plan.statement.get() : costliest->query;
        std::string message = fmt::format(
            "{} takes {} of the workload's time: {} a second, at {} each{}. It {}.", statement.name, percentText(share),
            counted(statement.rate, "run"), durationText(plan.cost.ms),
            statement.sourceMs ? fmt::format(" against {} on the source", durationText(*statement.sourceMs)) : "",
            workText(plan));
        const bool slow = plan.cost.ms >= heavyGets * (hardware.rpcMs + hardware.seekMs);
        const std::optional<Trial> trial = slow && !isExplained(inspection, index)
                                               ? bestTrial(inspection, keysFor(inspection.analysis, *query))
                                               : std::nullopt;
        const bool curable = trial && 2 * trial->saving() >= traffic.statements[index].ms;
        if (curable)
            message += " " + verdictText(inspection, *trial);
        Finding& finding = inspection.raise(
            curable ? Severity::Warning : Severity::Note,
            inspection.aboutStatement(index, costliest == reads.end() ? -1 : costliest->access->htable),
            std::move(message));
        finding.effect = share;
        finding.remedies = [query](const Analysis& analysis) { return keysFor(analysis, *query); };
    }
}

} // namespace

Rule heavyQueryRule() {
    return {{.id = "heavy-query",
             .paperNumber = "4.2",
             .severity = Severity::Warning,
             .title = "Statements that take most of the time",
             .explanation = "A few statements usually make most of the load, by their rate times their cost. They are "
                            "the ones to design for.",
             .when = "For a statement that takes at least a fifth of the workload's time and scans a whole HTable or "
                     "costs as much as ten Gets. A warning if a key or an HTable made for it would halve that and no "
                     "other warning names the cause; otherwise a note.",
             .remedy = "Give it a key, an index table or an HTable of its own."},
            check};
}

} // namespace rowsmith
