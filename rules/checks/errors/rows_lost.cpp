#include "model/wording.h"
#include "rules/checks/inspection.h"
#include "rules/checks/rule.h"
#include "rules/checks/support/holdings.h"
#include "rules/checks/support/reshape.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace rowsmith {
namespace {

std::string lossText(const Inspection& inspection, NodeRef ref) {
    const Layout& layout = inspection.layout;
    const Node& node = layout.node(ref);
    const Table& table = layout.table(node);
    const Node& parent = layout.node({ref.htable, node.parent});
    const double rows = inspection.rows(node.table);
    double kept = 1;
    std::string which;
    if (node.coverage == Coverage::Linked) {
        for (const int column : node.linkColumns)
            kept *= 1 - inspection.statistics(node.table, column).nullShare;
        which = fmt::format("whose {} is NULL", joined(table.columnNames(node.linkColumns), " or "));
    } else if (!node.refersToParent) {
        const Statistics& statistics = inspection.analysis.scenario->statistics;
        kept =
            distinctCombinations(inspection.schema, statistics, parent.table, node.parentColumns) / std::max(1.0, rows);
        which = fmt::format("that no row of {} refers to", parent.alias);
    } else {
        which = fmt::format("that match no stored row of {}", parent.alias);
    }
    const double lost = std::round(rows * (1 - kept));
    return lost < 1 ? which : fmt::format("{} (about {} of {})", which, countText(lost), countText(rows));
}

void checkCoverage(Inspection& inspection, int index) {
    const Layout& layout = inspection.layout;
    const std::vector<NodeRef>& places = layout.placements[index];
    const Table& table = inspection.schema.tables[index];
    if (std::ranges::all_of(places, [&](NodeRef ref) { return holdsEveryRow(layout.node(ref)); }))
        return;
    const Holding holding = holdingOf(layout, index);
    std::vector<int> columns = holding.columnsWith(Holding::Share::SomeRows);
    std::erase_if(columns, [&](int column) { return omissionOf(inspection.design, table, column); });
    const auto culprit = std::ranges::find_if(places, [&](NodeRef ref) {
        return !columns.empty() && layout.node(ref).has(columns.front()) && !layout.node(ref).isHome;
    });
    if (culprit == places.end())
        return;
    const NodeRef ref = *culprit;
    const std::string message = fmt::format(
        "{} is stored only with each {} in the HTable {}, so its rows {} would {}.", table.name,
        layout.node({ref.htable, layout.node(ref).parent}).alias, layout.htables[ref.htable].name,
        lossText(inspection, ref),
        holding.rows == Holding::Share::AllRows ? "lose " + listed(table.columnNames(columns), 4) : "be lost");
    Finding& finding = inspection.raise(Severity::Error, inspection.aboutTable(index), message);
    finding.subject.htable = ref.htable;
    finding.subject.node = ref.node;
    finding.remedies = [&places, index](const Analysis& analysis) {
        const auto keep = [&places](Design& design) {
            for (const NodeRef place : places)
                restoreSafeguard(design.htables[place.htable], &HTable::keepUnmatched, &Member::keepUnmatched);
        };
        return std::vector<Remedy>{{"Keep the unmatched rows in rows of their own, in the same HTable", keep},
                                   ownHTableFor(analysis, index)};
    };
}

void checkMarker(Inspection& inspection, NodeRef ref) {
    const Layout& layout = inspection.layout;
    const Node& node = layout.node(ref);
    if (node.marker || std::ranges::any_of(node.cells, &CellLayout::alwaysPresent))
        return;
    std::vector<std::string> columns;
    double bare = inspection.rows(node.table);
    for (const CellLayout& cell : node.cells) {
        columns.push_back(cell.codec.column->name);
        bare *= inspection.statistics(node.table, cell.column).nullShare;
    }
    const std::string& htable = layout.htables[ref.htable].name;
    const std::string message =
        columns.empty()
            ? fmt::format("All columns of {} in the HTable {} lie in the key, and the marker cell is off. A row with "
                          "no cell does "
                          "not exist, so all {} would be lost.",
                          node.alias, htable, counted(bare, "row"))
            : fmt::format(
                  "The marker cell is off in {}, so a row of {} with NULL in {} has no cell and would be lost{}.",
                  htable, node.alias, listed(columns, 4),
                  bare >= 1 ? fmt::format(": about {} of {}", countText(std::round(bare)),
                                          countText(inspection.rows(node.table)))
                            : "");
    inspection.raise(Severity::Error, inspection.aboutNode(ref), message, "marker").remedies = [ref](const Analysis&) {
        return std::vector<Remedy>{{"Write an empty marker cell in each row", [ref](Design& design) {
                                        restoreSafeguard(design.htables[ref.htable], &HTable::marker, &Member::marker);
                                    }}};
    };
}

void check(Inspection& inspection) {
    for (int table = 0; table < std::ssize(inspection.schema.tables); ++table)
        checkCoverage(inspection, table);
    for (const NodeRef ref : inspection.nodes())
        checkMarker(inspection, ref);
}

} // namespace

Rule rowsLostRule() {
    return {{.id = "rows-lost",
             .severity = Severity::Error,
             .title = "Rows have no place",
             .explanation =
                 "A merge is a join, and like a join it drops what does not match: a child whose foreign key is NULL "
                 "has no parent row to live in, and a parent without children is copied nowhere. Also, a row in HBase "
                 "is only its cells, so a row whose columns all lie in the key or are NULL does not exist.",
             .when = "When `keepUnmatched` is off and no other HTable holds all of the table's rows, or when `marker` "
                     "is off and a row can be left with no cell. Quiet where a NOT NULL foreign key gives every child "
                     "a parent. `rowsmith verify` counts the sample rows that are lost.",
             .remedy = "Switch the safeguard back on, or give the table an HTable of its own."},
            check};
}

} // namespace rowsmith
