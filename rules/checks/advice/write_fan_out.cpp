#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/reshape.h"
#include "rules/patterns/edits.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

constexpr double manyCopies = 100;
constexpr double hugeCopies = 10'000;
constexpr double costlyShare = 0.05;

/// The outermost node on the way up whose rows are repeated.
std::optional<NodeRef> repeatedNode(const Layout& layout, NodeRef ref) {
    std::optional<NodeRef> found;
    for (; layout.node(ref).parent >= 0; ref.node = layout.node(ref).parent) {
        const Node& node = layout.node(ref);
        if (!node.refersToParent &&
            !layout.table(layout.node({ref.htable, node.parent})).isUnique(node.parentColumns, true))
            found = ref;
    }
    return found;
}

std::vector<Remedy> remedies(const Analysis& analysis, const Writing& writing) {
    const Layout& layout = analysis.layout;
    const NodeRef ref = writing.upkeep->node;
    const Node& node = layout.node(ref);
    const std::string& htable = layout.htables[ref.htable].name;
    std::vector<Remedy> found;
    std::vector<int> columns = writing.effect->columns;
    std::erase_if(columns, [&](int column) { return !node.has(column); });
    if (!columns.empty()) {
        found.push_back(
            {fmt::format("Stop copying {} into {}", listed(layout.table(node).columnNames(columns)), htable),
             [=, &analysis](Design& design) {
                 removeColumns(design, analysis.layout, ref, columns);
                 rehouse(design, analysis, ref);
             }});
    }
    const NodeRef repeated = *repeatedNode(layout, ref);
    found.push_back({fmt::format("Stop copying {} into {}", layout.node(repeated).alias, htable),
                     [=, &analysis](Design& design) { detachNode(design, analysis, repeated); }});
    return found;
}

void checkWriting(Inspection& inspection, const Writing& writing) {
    const Layout& layout = inspection.layout;
    const Upkeep& upkeep = *writing.upkeep;
    const double rows = std::max(upkeep.puts, upkeep.deletes);
    const bool changesRow = writing.effect->kind == StatementKind::Update;
    if (rows <= 0 || !repeatedNode(layout, upkeep.node) || (!changesRow && rows <= writing.effect->rows))
        return;
    const Node& node = layout.node(upkeep.node);
    const double copies = rows / std::max(writing.effect->rows, 1e-9);
    const double share = inspection.traffic().share(inspection.traffic().statements[writing.statement].ms);
    const std::string& htable = layout.htables[upkeep.node.htable].name;
    const std::string message = fmt::format(
        "{} must find and rewrite every copy of {} in {}: {} on average for each row that it changes. It takes {}.",
        inspection.statements()[writing.statement].name, layout.table(node).name, htable, counted(copies, "row"),
        durationText(inspection.analysis.plans[writing.statement].cost.ms));
    const bool grave = copies >= hugeCopies || (copies >= manyCopies && share >= costlyShare);
    Finding& finding = inspection.raise(grave ? Severity::Warning : Severity::Note,
                                        inspection.aboutStatement(writing.statement, upkeep.node.htable), message,
                                        inspection.legalName(upkeep.node.htable) + ":" + node.alias);
    finding.subject.node = upkeep.node.node;
    finding.effect = share;
    finding.remedies = [writing](const Analysis& analysis) { return remedies(analysis, writing); };
}

void check(Inspection& inspection) {
    for (const HTableTraffic& htable : inspection.traffic().htables) {
        for (const Writing& writing : htable.writes)
            checkWriting(inspection, writing);
    }
}

} // namespace

Rule writeFanOutRule() {
    return {
        {.id = "write-fan-out",
         .severity = Severity::Warning,
         .title = "Writes that must rewrite many copies",
         .explanation =
             "A copy makes reads cheap and writes dear. When the original changes, the application must find every row "
             "that holds a copy and write each one, and readers see old and new values side by side until it is done.",
         .when = "When a statement changes a row that is copied into other rows. A warning from 100 copies a row, if "
                 "that takes a twentieth of the workload's time or there are 10,000; otherwise a note.",
         .remedy = "Stop copying the columns that change, and join for them."},
        check};
}

} // namespace rowsmith
