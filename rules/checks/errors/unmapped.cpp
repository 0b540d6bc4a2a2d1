#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/holdings.h"
#include "rules/checks/support/reshape.h"
#include "rules/patterns/edits.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

constexpr std::string_view defaultReason = "Not needed in HBase";

Remedy leavingBehind(const Table& table, const std::vector<std::string>& columns) {
    return {fmt::format("Leave {} behind on purpose", columns.empty() ? table.name : listed(columns, 3)),
            [=, &table](Design& design) {
                for (const std::string& column : columns.empty() ? std::vector<std::string>{""} : columns)
                    design.omitted.push_back({table.name, column, std::string(defaultReason)});
            },
            true};
}

bool isUnmapped(const Analysis& analysis, int table) {
    return !analysis.layout.holds(table) && !omissionOf(*analysis.design, analysis.schema().tables[table]);
}

std::vector<Remedy> tableRemedies(const Analysis& analysis, int table) {
    std::vector<Remedy> remedies{ownHTableFor(analysis, table)};
    std::vector<int> all;
    for (int other = 0; other < std::ssize(analysis.schema().tables); ++other) {
        if (isUnmapped(analysis, other))
            all.push_back(other);
    }
    // Offered once, as it is the same for all of them.
    if (all.size() > 1 && table == all.front()) {
        remedies.push_back(
            {fmt::format("Give each of the {} tables that are not stored an HTable of its own", all.size()),
             [all, &analysis](Design& design) {
                 for (const int each : all)
                     ownHTableFor(analysis, each).edit(design);
             }});
    }
    remedies.push_back(leavingBehind(analysis.schema().tables[table], {}));
    return remedies;
}

std::vector<Remedy> columnRemedies(const Analysis& analysis, int index, const std::vector<int>& columns) {
    const Layout& layout = analysis.layout;
    const Table& table = analysis.schema().tables[index];
    const NodeRef fullest = *std::ranges::max_element(layout.placements[index], {}, [&](NodeRef ref) {
        const Node& node = layout.node(ref);
        return std::tuple(!node.isHome, holdsEveryRow(node) && node.kind != MemberKind::References, node.cells.size());
    });
    const Node& node = layout.node(fullest);
    std::vector<Remedy> remedies;
    if (node.kind != MemberKind::References && node.kind != MemberKind::Pivot) {
        const int family = node.cells.empty() ? 0 : node.cells.front().family;
        remedies.push_back(
            {fmt::format("Store {} in {}", listed(table.columnNames(columns), 3), layout.htables[fullest.htable].name),
             [=, &layout](Design& design) { moveColumns(design, layout, fullest, columns, family); }});
    }
    if (node.kind != MemberKind::Root)
        remedies.push_back(ownHTableFor(analysis, index));
    remedies.push_back(leavingBehind(table, table.columnNames(columns)));
    return remedies;
}

void check(Inspection& inspection) {
    for (int index = 0; index < std::ssize(inspection.schema.tables); ++index) {
        const Table& table = inspection.schema.tables[index];
        if (isUnmapped(inspection.analysis, index)) {
            const std::string rows = table.rows ? counted(*table.rows, "row") : "rows";
            inspection
                .raise(Severity::Error, inspection.aboutTable(index),
                       fmt::format("No HTable holds {}, so its {} would not reach HBase.", table.name, rows))
                .remedies = [index](const Analysis& analysis) { return tableRemedies(analysis, index); };
            continue;
        }
        std::vector<int> columns = holdingOf(inspection.layout, index).columnsWith(Holding::Share::None);
        std::erase_if(columns, [&](int column) { return omissionOf(inspection.design, table, column); });
        if (columns.empty())
            continue;
        const bool one = columns.size() == 1;
        Finding& finding =
            inspection.raise(Severity::Error, inspection.aboutTable(index),
                             fmt::format("No HTable holds the {} {} of {}, so {} values would not reach HBase.",
                                         one ? "column" : "columns", listed(table.columnNames(columns), 6), table.name,
                                         one ? "its" : "their"));
        finding.subject = inspection.aboutTable(index, one ? columns.front() : -1);
        finding.remedies = [index, columns](const Analysis& analysis) {
            return columnRemedies(analysis, index, columns);
        };
    }
}

} // namespace

Rule unmappedRule() {
    return {
        {.id = "unmapped",
         .severity = Severity::Error,
         .title = "Tables and columns that are not stored",
         .explanation =
             "Whatever no HTable holds does not reach HBase. That may be what you want, but it should be a decision.",
         .when = "For each table, and each table with columns, that no HTable holds and that is not left behind on "
                 "purpose.",
         .remedy = "Store it, or leave it behind with a reason. The reason appears in the conversion report."},
        check};
}

} // namespace rowsmith
