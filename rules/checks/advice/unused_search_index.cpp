#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/patterns/search_ideas.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

void check(Inspection& inspection) {
    for (int number = 0; number < std::ssize(inspection.layout.searchIndexes); ++number) {
        const SearchIndexLayout& index = inspection.layout.searchIndexes[number];
        if (index.columns.empty() || inspection.design.searchIndexes[number].pinned ||
            inspection.traffic().tables[index.table].statements.empty() ||
            std::ranges::any_of(inspection.analysis.plans, [&](const Plan& plan) { return searches(plan, number); }))
            continue;
        double ms = 0;
        for (size_t i = 0; i < inspection.statements().size(); ++i) {
            const auto& write = inspection.analysis.plans[i].write;
            for (const OutsideUpkeep& upkeep : write ? write->outsideUpkeep : std::vector<OutsideUpkeep>())
                ms += upkeep.searchIndex == number ? inspection.statements()[i].rate * upkeep.cost.ms : 0;
        }
        const double share = inspection.traffic().share(ms);
        const std::string message = fmt::format(
            "No statement searches {}: none filters on its columns, or a row key or a scan costs less. It takes {}{}.",
            index.name, bytesText(inspection.analysis.searchSizes[number].storedBytes),
            ms > 0 ? fmt::format(", and its upkeep is {} of the workload's time", percentText(share)) : "");
        Finding& finding = inspection.raise(Severity::Warning, inspection.aboutSearchIndex(number), message);
        finding.effect = share;
        finding.remedies = [number, name = index.name](const Analysis&) {
            return std::vector<Remedy>{{"Remove " + name, [number](Design& design) {
                                            design.searchIndexes.erase(design.searchIndexes.begin() + number);
                                        }}};
        };
    }
}

} // namespace

Rule unusedSearchIndexRule() {
    return {
        {.id = "unused-search-index",
         .severity = Severity::Warning,
         .title = "Search indexes that nothing searches",
         .explanation = "A search index needs a server of its own, and each write to its columns waits for it. One "
                        "that no plan uses gives nothing back.",
         .when = "When statements touch its table and none of their plans searches it. Quiet for one that is pinned.",
         .remedy = "Remove it, or add the statement that needs it."},
        check};
}

} // namespace rowsmith
