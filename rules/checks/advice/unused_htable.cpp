#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/holdings.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

bool guardsKey(const HTableTraffic& traffic) {
    return std::ranges::any_of(traffic.writes,
                               [](const Writing& writing) { return writing.upkeep->guard == Upkeep::Guard::Absent; });
}

void check(Inspection& inspection) {
    const Layout& layout = inspection.layout;
    for (const int index : inspection.htables()) {
        const HTableTraffic& traffic = inspection.traffic().htables[index];
        const HTableLayout& htable = layout.htables[index];
        const auto isSpare = [&](const Node& node) { return heldElsewhere(layout, node.table, index); };
        if (!traffic.reads.empty() || guardsKey(traffic) || inspection.design.htables[index].pinned ||
            inspection.traffic().tables[htable.nodes.front().table].statements.empty() ||
            !std::ranges::all_of(htable.nodes, isSpare))
            continue;
        const double writes = inspection.traffic().load.htables[index].writes;
        const std::string message =
            fmt::format("No statement reads {}, and other HTables hold all that it does. It takes {}{}.", htable.name,
                        bytesText(inspection.analysis.sizes[index].storedBytes),
                        writes > 0 ? fmt::format(" and {} a second", counted(writes, "write")) : "");
        Finding& finding = inspection.raise(Severity::Warning, inspection.aboutHTable(index), message);
        finding.effect = inspection.traffic().share(traffic.ms);
        finding.remedies = [index, name = htable.name](const Analysis&) {
            return std::vector<Remedy>{
                {"Remove " + name, [index](Design& design) { design.htables.erase(design.htables.begin() + index); }}};
        };
    }
}

} // namespace

Rule unusedHtableRule() {
    return {
        {.id = "unused-htable",
         .severity = Severity::Warning,
         .title = "HTables that nothing reads",
         .explanation = "Every HTable takes space, regions and a write for each change. One that only repeats data, "
                        "and that no statement reads, gives nothing back.",
         .when = "When statements touch its root table, none of them reads this HTable, and the others hold all that "
                 "it does. Quiet for one that guards a key against the workload's writes, and for one that is pinned.",
         .remedy = "Remove it, or add the statement that needs it."},
        check};
}

} // namespace rowsmith
