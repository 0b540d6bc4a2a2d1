#include "rules/patterns/outside_edits.h"

#include "model/index_list.h"
#include "model/layout/outside_layout.h"
#include "rules/patterns/edits.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

bool holdsOnly(const HTableLayout& htable, int index, int table) {
    const Node& node = htable.nodes[index];
    return (node.table == table || node.kind == MemberKind::Copy) &&
           std::ranges::all_of(node.children, [&](int child) { return holdsOnly(htable, child, table); });
}

bool anyIsOf(const std::vector<Member>& members, const std::string& table) {
    return std::ranges::any_of(
        members, [&](const Member& each) { return sameName(each.table, table) || anyIsOf(each.members, table); });
}

bool mentions(const HTable& htable, const std::string& table) {
    return sameName(htable.root, table) ||
           std::ranges::any_of(htable.families, [&](const Family& each) { return anyIsOf(each.members, table); });
}

/// Removes one HTable or member that only holds the table's rows. Returns false if there is none.
bool removeOneHolder(Design& design, const Layout& layout, int table) {
    for (const NodeRef ref : layout.placements[table]) {
        const Node& node = layout.node(ref);
        if (node.kind == MemberKind::Copy || node.isHome || !holdsOnly(layout.htables[ref.htable], ref.node, table))
            continue;
        if (ref.node > 0 && !node.origins.empty()) {
            removeNode(design, layout, ref);
            return true;
        }
        const auto isChildOfNothing = [](const Node& each) {
            return each.kind == MemberKind::Rows && each.parent < 0 && !each.isHome;
        };
        if (ref.node == 0 && std::ranges::none_of(layout.htables[ref.htable].nodes, isChildOfNothing)) {
            design.htables.erase(design.htables.begin() + ref.htable);
            return true;
        }
    }
    return false;
}

} // namespace

std::string searchRefusal(const Layout& layout, int index, TableColumn column) {
    const Table& table = layout.schema->tables[column.table];
    if (index >= 0 && layout.searchIndexes[index].table != column.table)
        return fmt::format("A search index holds the columns of one table, and {} is not of {}.",
                           layout.searchIndexes[index].name, table.name);
    if (index >= 0 && contains(layout.searchIndexes[index].columns, column.column))
        return fmt::format("{} has {} already.", layout.searchIndexes[index].name, table.column(column.column).name);
    if (!isSearchable(table.column(column.column)))
        return fmt::format("{} holds bytes, which a search index cannot search.", table.column(column.column).name);
    return {};
}

int addSearchColumns(Design& design, const Layout& layout, int index, int table, const std::vector<int>& columns) {
    const Table& source = layout.schema->tables[table];
    if (index < 0)
        index = static_cast<int>(std::ranges::find(layout.searchIndexes, table, &SearchIndexLayout::table) -
                                 layout.searchIndexes.begin());
    if (index == std::ssize(layout.searchIndexes)) {
        index = static_cast<int>(design.searchIndexes.size());
        design.searchIndexes.push_back({source.name});
    }
    std::vector<std::string>& names = design.searchIndexes[index].columns;
    for (const int column : columns) {
        if (std::ranges::none_of(names, [&](const std::string& name) { return source.findColumn(name) == column; }))
            names.push_back(source.column(column).name);
    }
    return index;
}

void removeSearchColumns(Design& design, const Layout& layout, int index, const std::vector<int>& columns) {
    const Table& table = layout.schema->tables[layout.searchIndexes[index].table];
    std::vector<std::string>& names = design.searchIndexes[index].columns;
    std::erase_if(names,
                  [&](const std::string& name) { return contains(columns, table.findColumn(name).value_or(-1)); });
    if (names.empty())
        design.searchIndexes.erase(design.searchIndexes.begin() + index);
}

std::vector<int> textColumns(const Table& table) {
    std::vector<int> columns;
    for (int column = 0; column < std::ssize(table.columns); ++column) {
        if (table.columns[column].type.kind == TypeKind::Text && !contains(table.primaryKey, column))
            columns.push_back(column);
    }
    return columns;
}

void keepRelational(Design& design, const Layout& layout, int table) {
    const std::string& name = layout.schema->tables[table].name;
    if (!layout.relational.contains(table))
        design.relational.push_back(name);
    std::erase_if(design.omitted, [&](const Omission& each) { return sameName(each.table, name); });
    for (auto htable = design.htables.begin(); htable != design.htables.end();) {
        if (!mentions(*htable, name)) {
            ++htable;
            continue;
        }
        // Each removal needs a new layout, but what goes from one HTable does not depend on the others.
        Design alone{.htables = {*htable}};
        while (removeOneHolder(alone, resolveLayout(layout.schema, alone), table)) {
        }
        if (alone.htables.empty())
            htable = design.htables.erase(htable);
        else
            *htable++ = std::move(alone.htables.front());
    }
}

void moveToHBase(Design& design, const Layout& layout, int table) {
    std::erase_if(design.relational, [&](const std::string& name) { return layout.schema->findTable(name) == table; });
    if (std::ranges::none_of(layout.placements[table],
                             [&](NodeRef ref) { return layout.node(ref).kind == MemberKind::Root; }))
        design.htables.push_back(mirrorHTable(*layout.schema, design, table));
}

Design withHTables(const Design& design, std::vector<HTable> htables) {
    return {.htables = std::move(htables),
            .omitted = design.omitted,
            .searchIndexes = design.searchIndexes,
            .relational = design.relational};
}

} // namespace rowsmith
