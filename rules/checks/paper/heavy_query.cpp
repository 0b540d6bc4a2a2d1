#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/tailoring.h"
#include "rules/checks/support/trial.h"
#include "rules/checks/support/waste.h"
#include "rules/patterns/edits.h"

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

/// A scan walks past every cell of the families that it opens, wanted or not.
std::optional<Remedy> narrowerFamily(const Analysis& analysis, const Reading& reading) {
    const NodeRef ref = reading.node();
    const Node& node = analysis.layout.node(ref);
    std::vector<int> unread;
    for (int cell = 0; cell < std::ssize(node.cells); ++cell) {
        if (node.cells[cell].column >= 0 && std::ranges::count(reading.access->cells, CellRef{ref.node, cell}) == 0)
            unread.push_back(node.cells[cell].column);
    }
    if (unread.empty() || node.isHome || reading.access->cost.blockBytes < 4 * reading.access->cost.resultBytes)
        return std::nullopt;
    return Remedy{fmt::format("Move {}, which it does not read, to a second family of {}",
                              listed(analysis.layout.table(node).columnNames(unread), 3),
                              analysis.layout.htables[ref.htable].name),
                  [=, &analysis](Design& design) { moveColumns(design, analysis.layout, ref, unread, -1); }};
}

std::vector<Remedy> remedies(const Analysis& analysis, int statement) {
    const std::vector<Reading> reads = readingsOf(analysis, statement);
    if (reads.empty())
        return {};
    const Reading& costliest = *std::ranges::max_element(reads, {}, &Reading::ms);
    std::vector<Remedy> found = keysFor(analysis, *costliest.query);
    if (auto narrower = narrowerFamily(analysis, costliest))
        found.push_back(std::move(*narrower));
    return found;
}

std::string workText(const Plan& plan) {
    std::vector<std::string> parts;
    if (plan.cost.rowsScanned > 0)
        parts.push_back(
            fmt::format("reads {} ({})", counted(plan.cost.rowsScanned, "row"), bytesText(plan.cost.blockBytes)));
    if (plan.cost.rowsWritten > 0)
        parts.push_back("writes " + counted(plan.cost.rowsWritten, "row"));
    if (plan.cost.searchHits > 0)
        parts.push_back(fmt::format("takes {} from a search index", counted(plan.cost.searchHits, "key")));
    if (plan.cost.documentsWritten > 0)
        parts.emplace_back("updates a search index");
    if (plan.cost.sqlStatements > 0)
        parts.push_back(
            fmt::format("touches {} in the SQL database",
                        counted(plan.cost.sqlRows + plan.cost.sqlRowsScanned + plan.cost.sqlRowsWritten, "row")));
    const double trips = plan.cost.rpcs + plan.cost.searches + plan.cost.searchCommits + plan.cost.sqlStatements;
    return fmt::format("{} in {}", listed(parts), counted(std::round(trips), "round trip"));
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

        std::string message = fmt::format(
            "{} takes {} of the workload's time: {} a second, at {} each{}. It {}.", statement.name, percentText(share),
            counted(statement.rate, "run"), durationText(plan.cost.ms),
            statement.sourceMs ? fmt::format(" against {} on the source", durationText(*statement.sourceMs)) : "",
            workText(plan));
        const bool slow = plan.cost.ms >= heavyGets * (hardware.rpcMs + hardware.seekMs);
        const std::optional<Trial> trial = slow && !isExplained(inspection, index)
                                               ? bestTrial(inspection, remedies(inspection.analysis, index))
                                               : std::nullopt;
        const bool curable = trial && 2 * trial->saving() >= traffic.statements[index].ms;
        if (curable)
            message += " " + verdictText(inspection, *trial);
        Finding& finding = inspection.raise(
            curable ? Severity::Warning : Severity::Note,
            inspection.aboutStatement(index, costliest == reads.end() ? -1 : costliest->access->htable),
            std::move(message));
        finding.effect = share;
        finding.remedies = [index](const Analysis& analysis) { return remedies(analysis, index); };
    }
}

} // namespace

Rule heavyQueryRule() {
    return {
        {.id = "heavy-query",
         .paperNumber = "4.2",
         .severity = Severity::Warning,
         .title = "Statements that take most of the time",
         .explanation = "A few statements usually make most of the load, by their rate times their cost. They are "
                        "the ones to design for.",
         .when = "For a statement that takes at least a fifth of the workload's time and scans a whole HTable or "
                 "costs as much as ten Gets. A warning if a key or an HTable made for it would halve that and no "
                 "other warning names the cause; otherwise a note.",
         .remedy =
             "Give it a key, an index table or an HTable of its own, or move what it does not read to another family."},
        check};
}

} // namespace rowsmith
