#include "rules/checks/support/holdings.h"

#include <algorithm>

namespace rowsmith {

std::vector<int> Holding::columnsWith(Share share) const {
    std::vector<int> found;
    for (int column = 0; column < std::ssize(columns); ++column) {
        if (columns[column] == share)
            found.push_back(column);
    }
    return found;
}

bool holdsEveryRow(const Node& node) {
    return node.coverage == Coverage::All || (node.coverage == Coverage::Linked && node.remainder >= 0);
}

Holding holdingOf(const Layout& layout, int table, int without) {
    using Share = Holding::Share;
    Holding holding;
    holding.rows = layout.relational.contains(table) ? Share::AllRows : Share::None;
    holding.columns.resize(layout.schema->tables[table].columns.size(), holding.rows);
    for (const NodeRef ref : layout.placements[table]) {
        if (ref.htable == without)
            continue;
        const Node& node = layout.node(ref);
        const Share share = holdsEveryRow(node) ? Share::AllRows : Share::SomeRows;
        holding.rows = std::max(holding.rows, share);
        for (int column = 0; column < std::ssize(holding.columns); ++column) {
            if (node.has(column))
                holding.columns[column] = std::max(holding.columns[column], share);
        }
    }
    return holding;
}

bool heldElsewhere(const Layout& layout, int table, int htable) {
    return holdingOf(layout, table, htable) == holdingOf(layout, table);
}

const Omission* omissionOf(const Design& design, const Table& table, int column) {
    const auto found = std::ranges::find_if(design.omitted, [&](const Omission& omission) {
        return sameName(omission.table, table.name) &&
               (omission.column.empty() || (column >= 0 && sameName(omission.column, table.column(column).name)));
    });
    return found == design.omitted.end() ? nullptr : &*found;
}

} // namespace rowsmith
