#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/holdings.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

/// Empty if every table's size is declared.
std::string assumedSizesText(const Inspection& inspection) {
    std::vector<std::string> names;
    for (const Table& table : inspection.schema.tables) {
        if (!table.rows && !omissionOf(inspection.design, table))
            names.push_back(table.name);
    }
    if (names.empty())
        return {};
    return fmt::format("No row count is given for {}, so the numbers rest on assumed sizes.",
                       names.size() == inspection.schema.tables.size() ? "any table" : listed(names, 5));
}

void check(Inspection& inspection) {
    const std::string sizes = assumedSizesText(inspection);
    if (inspection.statements().empty()) {
        const std::string message = "The workload is empty, so slow reads and hot regions cannot be found yet. Add the "
                                    "application's most frequent statements with their rates, or import a query log.";
        inspection.raise(Severity::Warning, inspection.aboutDesign(), sizes.empty() ? message : message + " " + sizes);
        return;
    }
    const Traffic& traffic = inspection.traffic();
    std::vector<std::string> untouched;
    int first = -1;
    for (int table = 0; table < std::ssize(traffic.tables); ++table) {
        if (traffic.tables[table].statements.empty() && !inspection.layout.placements[table].empty()) {
            first = untouched.empty() ? table : first;
            untouched.push_back(inspection.schema.tables[table].name);
        }
    }
    std::vector<std::string> gaps;
    if (!untouched.empty())
        gaps.push_back(fmt::format("No statement touches {}, so nothing shows whether {} stored well.",
                                   listed(untouched, 5), untouched.size() == 1 ? "it is" : "they are"));
    if (std::ranges::none_of(inspection.analysis.plans,
                             [](const Plan& plan) { return plan.statement && plan.statement->write; }))
        gaps.emplace_back(
            "The workload has no INSERT, UPDATE or DELETE, so copies look free and hot regions stay hidden.");
    if (!sizes.empty())
        gaps.push_back(sizes);
    if (!gaps.empty())
        inspection.raise(Severity::Note, inspection.aboutDesign(), joined(gaps, " ")).subject.table = first;
}

} // namespace

Rule workloadMissingRule() {
    return {
        {.id = "workload-missing",
         .paperNumber = "4.1",
         .severity = Severity::Warning,
         .title = "Too little is known of the workload",
         .explanation =
             "A relational schema serves any query tolerably. An HBase design serves well only the queries that it was "
             "made for, since the row key is its one index. Without them, nobody can say whether a design is good.",
         .when = "One warning while the workload has no statement. One note while it has no write or leaves some "
                 "tables untouched, or some tables have no row count.",
         .remedy = "Add the application's statements with their rates, or import a query log."},
        check};
}

} // namespace rowsmith
