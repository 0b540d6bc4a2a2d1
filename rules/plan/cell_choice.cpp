#include "rules/plan/cell_choice.h"

namespace rowsmith {

CellChoice chooseCells(const HTableLayout& htable, const Access& access) {
    const Node& entry = htable.nodes[access.feeds.front().node];
    const bool isGet = access.kind == AccessKind::Get || access.kind == AccessKind::MultiGet;
    std::vector<int> unwanted(htable.families.size());
    for (const Node& node : htable.nodes) {
        for (const CellLayout& cell : node.cells)
            unwanted[cell.family] += !isGet || node.rowNode == entry.rowNode ? 1 : 0;
    }
    CellChoice choice{std::vector(htable.families.size(), CellChoice::Family::Unread),
                      access.matches.size() + (access.range.any() ? 1 : 0) > entry.key.fields.size()};
    bool prefixed = false;
    for (const auto [node, index] : access.cells) {
        const CellLayout& cell = htable.nodes[node].cells[index];
        choice.families[cell.family] = CellChoice::Family::Whole;
        --unwanted[cell.family];
        prefixed |= !htable.nodes[node].prefix.empty() || !cell.pivotPrefix.empty();
    }
    for (size_t family = 0; family < unwanted.size(); ++family) {
        if (choice.families[family] == CellChoice::Family::Unread || unwanted[family] <= 0)
            continue;
        // Cells with a prefix cannot be named.
        if (prefixed)
            choice.filtersQualifiers = true;
        else
            choice.families[family] = CellChoice::Family::NamedColumns;
    }
    return choice;
}

} // namespace rowsmith
