#include "app/window/designing/placements.h"

#include "app/window/designing/outside_placements.h"
#include "model/error.h"
#include "model/wording.h"
#include "rules/patterns/edits.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

namespace rowsmith::ui {
namespace {

Placements only(std::string title, std::string description, std::function<void(Design&, const Layout&)> apply) {
    return {.ways = {{std::move(title), std::move(description), std::move(apply)}}};
}

std::string familyName(const Layout& layout, const Target& target) {
    return target.kind == Target::Kind::NewFamily
               ? "a new family"
               : "family " + layout.htables[target.htable].families[target.index].name;
}

int familyIndex(const Target& target) {
    return target.kind == Target::Kind::NewFamily ? -1 : target.index;
}

Placements newHTables(const Schema& schema, const std::vector<int>& tables) {
    return only(tables.size() == 1 ? "Make an HTable of " + schema.tables[tables[0]].name
                                   : fmt::format("Make {} HTables", tables.size()),
                "An HBase row for each row of the table, keyed by its primary key.",
                [tables](Design& design, const Layout& layout) {
                    for (const int table : tables)
                        design.htables.push_back(mirrorHTable(*layout.schema, design, table));
                });
}

Placements newIndex(const Schema& schema, int table, int column) {
    const Table& source = schema.tables[table];
    std::vector<KeyPart> key{{.column = source.column(column).name}};
    for (const int part : source.identity()) {
        if (part != column)
            key.push_back({.column = source.column(part).name});
    }
    const auto withColumns = [table, key](const std::vector<int>& columns) {
        return [=](Design& design, const Layout& layout) {
            design.htables.push_back(indexHTable(*layout.schema, design, table, key, columns));
        };
    };
    std::vector<int> all(source.columns.size());
    std::iota(all.begin(), all.end(), 0);
    return {
        .ways = {{fmt::format("Copy {} into an HTable sorted by {}", source.name, key[0].column),
                  "A query by this column reads one range. Every write is made twice.", withColumns(all)},
                 {fmt::format("Make an index of {} by {}", source.name, key[0].column),
                  "It holds only keys, so it is small. A query reads it, and then gets each row.", withColumns({})}}};
}

/// The copies that bring only this column into the HTable.
std::vector<Merge> mergesOfColumn(const Layout& layout, int htable, TableColumn column) {
    std::vector<Merge> merges = mergeChoices(layout, htable, column.table).merges;
    std::erase_if(merges, [](const Merge& merge) {
        return merge.member.kind == MemberKind::References || merge.member.kind == MemberKind::Pivot;
    });
    for (Merge& merge : merges)
        merge.member.columns = {{.name = layout.schema->tables[column.table].column(column.column).name}};
    return merges;
}

Placements intoKey(const Layout& layout, TableColumn column, const Target& target) {
    const Table& table = layout.schema->tables[column.table];
    const std::string& name = table.column(column.column).name;
    const HTableLayout& htable = layout.htables[target.htable];
    const std::string title =
        fmt::format("Put {} {} the row key of {}", name, target.index == 0 ? "first in" : "in", htable.name);
    const std::string description =
        target.index == 0 ? fmt::format("Rows with the same {} then lie together, and one scan finds them.", name)
                          : fmt::format("Rows that agree in the parts before it are then sorted by {}.", name);
    const auto insert = [column, target](Design& design, const Layout& current) {
        const auto part = keyPartFor(current, target.htable, column);
        if (!part)
            throw InputError("That column cannot be part of this row key.");
        insertKeyPart(editableKey(design, current, {target.htable, 0}), *part, target.index);
    };
    if (keyPartFor(layout, target.htable, column))
        return only(title, description, insert);

    Placements placements;
    for (const Merge& merge : mergesOfColumn(layout, target.htable, column)) {
        if (merge.member.kind != MemberKind::Copy || merge.parentNode != 0)
            continue;
        placements.ways.push_back({title, fmt::format("{} It is copied from {}.", description, table.name),
                                   [=](Design& design, const Layout& before) {
                                       applyMerge(design, before, target.htable, 0, merge);
                                       insert(design, resolveLayout(before.schema, design));
                                   }});
    }
    if (placements.ways.empty())
        placements.refusal = fmt::format("A row of {} is a row of {}, which has no single {}.{} to be keyed by.",
                                         htable.name, layout.table(htable.nodes[0]).name, table.name, name);
    return placements;
}

Placements withinKey(const Cargo& cargo, const Target& target) {
    if (target.kind != Target::Kind::Key || target.htable != cargo.htable)
        return refuse("Drop it elsewhere in its own row key.");
    if (target.index == cargo.keyPart || target.index == cargo.keyPart + 1)
        return refuse("It stands here already.");
    return only("Reorder the row key", "Rows are sorted by the first part, then by the second, and so on.",
                [cargo, target](Design& design, const Layout& layout) {
                    moveKeyPart(editableKey(design, layout, {target.htable, 0}), cargo.keyPart, target.index);
                });
}

/// Adds the way that moves a node's columns, or the one column, into the target family, unless they are there.
void offerMove(Placements& placements, const Layout& layout, NodeRef place, int column, const Target& target) {
    const Node& node = layout.node(place);
    std::vector<int> columns;
    for (const CellLayout& cell : node.cells) {
        if (cell.column >= 0 && cell.family != familyIndex(target) && (column < 0 || cell.column == column))
            columns.push_back(cell.column);
    }
    const bool adds = column >= 0 && !node.has(column);
    if (adds)
        columns = {column};
    const std::string what = column >= 0 ? layout.table(node).column(column).name : node.alias;
    if (columns.empty()) {
        const bool keyed = column >= 0 && node.places[column].kind != ColumnPlace::Kind::Cell;
        placements.refusal = keyed ? what + " is kept in a key here, so it needs no cell." : what + " is here already.";
        return;
    }
    placements.ways.push_back({fmt::format("{} {} to {}", adds ? "Add" : "Move", what, familyName(layout, target)),
                               "Each family has its own files, so a query reads only the families that it needs.",
                               [=](Design& design, const Layout& current) {
                                   moveColumns(design, current, place, columns, familyIndex(target));
                               }});
}

Placements intoFamily(const Layout& layout, const Cargo& cargo, const Target& target) {
    const int table = cargo.tables[0];
    Placements placements;
    for (const NodeRef place : layout.placements[table]) {
        const bool isOwn = cargo.node < 0 || cargo.htable != target.htable || cargo.node == place.node;
        if (place.htable == target.htable && !layout.node(place).origins.empty() && isOwn)
            offerMove(placements, layout, place, cargo.column, target);
    }
    const bool isHere = !placements.ways.empty() || !placements.refusal.empty();
    if (isHere && (cargo.column >= 0 || cargo.htable == target.htable))
        return placements;

    MergeChoices choices = mergeChoices(layout, target.htable, table);
    if (cargo.column >= 0)
        choices.merges = mergesOfColumn(layout, target.htable, {table, cargo.column});
    for (const Merge& merge : choices.merges) {
        const std::string part =
            cargo.column >= 0 ? ", only " + layout.schema->tables[table].column(cargo.column).name : "";
        placements.ways.push_back({merge.title + part, merge.description, [=](Design& design, const Layout& current) {
                                       applyMerge(design, current, target.htable, familyIndex(target), merge);
                                   }});
    }
    if (!isHere)
        placements.refusal = choices.refusal;
    return placements;
}

/// Each table is merged in its most natural way, once some table that it is related to is there.
Placements severalIntoFamily(const Layout& layout, std::vector<int> tables, const Target& target) {
    const HTableLayout& htable = layout.htables[target.htable];
    std::erase_if(tables, [&](int table) { return std::ranges::count(htable.nodes, table, &Node::table) > 0; });
    if (tables.empty())
        return refuse("They are all here already.");
    constexpr size_t mostMergedAtOnce = 20;
    if (tables.size() > mostMergedAtOnce)
        return refuse(fmt::format("Merge at most {} tables at a time.", mostMergedAtOnce));
    for (const int table : tables) {
        if (MergeChoices choices = mergeChoices(layout, target.htable, table); choices.merges.empty())
            return refuse(std::move(choices.refusal));
    }
    const auto apply = [tables, target](Design& design, const Layout& first) {
        Layout current = first;
        int family = familyIndex(target);
        for (std::vector<int> left = tables; !left.empty(); current = resolveLayout(first.schema, design)) {
            const auto next = std::ranges::max_element(left, {}, [&](int table) {
                return std::ranges::count(nearbyHTables(current, {.tables = {table}}), target.htable);
            });
            const MergeChoices choices = mergeChoices(current, target.htable, *next);
            if (choices.merges.empty())
                throw InputError(choices.refusal);
            applyMerge(design, current, target.htable, family, choices.merges[0]);
            family = family < 0 ? static_cast<int>(design.htables[target.htable].families.size()) - 1 : family;
            left.erase(next);
        }
    };
    return only(fmt::format("Merge {} into {}", counted(tables.size(), "table"), htable.name),
                "Children are nested in each row, and parents are copied into it.", apply);
}

Placements inPlaceOf(const Layout& layout, const Cargo& cargo, const Target& target) {
    const HTableLayout& source = layout.htables[cargo.htable];
    if (target.kind == Target::Kind::Canvas || target.htable == cargo.htable)
        return refuse("Drop it on a family of another HTable to merge the two.");
    if (source.nodes.size() != 1)
        return refuse(source.name + " holds several tables. Drag them one at a time.");
    if (std::ranges::count(layout.htables[target.htable].nodes, cargo.tables[0], &Node::table) > 0)
        return refuse(fmt::format("{} holds {} already.", layout.htables[target.htable].name, source.nodes[0].alias));
    Placements placements = intoFamily(layout, cargo, target);
    for (Placement& way : placements.ways) {
        way.description += fmt::format(" The HTable {} goes.", source.name);
        way.apply = [merge = way.apply, htable = cargo.htable](Design& design, const Layout& current) {
            merge(design, current);
            design.htables.erase(design.htables.begin() + htable);
        };
    }
    return placements;
}

} // namespace

Placements refuse(std::string reason) {
    return {.refusal = std::move(reason)};
}

Placements placementsFor(const Design& design, const Layout& layout, const Cargo& cargo, const Target& target) {
    if (target.kind == Target::Kind::None)
        return {};
    if (cargo.keyPart >= 0)
        return withinKey(cargo, target);
    if (cargo.searchIndex >= 0)
        return outOfSearchIndex(layout, cargo, target);
    if (target.kind == Target::Kind::SearchIndex)
        return intoSearchIndex(layout, cargo, target.index);
    if (target.kind == Target::Kind::Relational)
        return intoSql(layout, cargo);
    if (target.htable >= 0 && layout.htables[target.htable].nodes.empty())
        return refuse(fmt::format("Its root table, {}, is not in the source.", design.htables[target.htable].root));
    if (target.kind == Target::Kind::Key && cargo.column < 0)
        return refuse("A row key is made of columns. Drop a table on a family.");
    if (cargo.htable >= 0 && cargo.node < 0)
        return inPlaceOf(layout, cargo, target);
    if (target.kind == Target::Kind::Canvas && cargo.column >= 0)
        return newIndex(*layout.schema, cargo.tables[0], cargo.column);
    if (target.kind == Target::Kind::Canvas) {
        Placements placements = outOfSql(layout, cargo.tables);
        if (!cargo.fromSql)
            placements.ways.push_back(newHTables(*layout.schema, cargo.tables).ways[0]);
        return placements;
    }
    if (cargo.fromSql)
        return leavingSql(intoFamily(layout, cargo, target), cargo.tables[0]);
    if (target.kind == Target::Kind::Key)
        return intoKey(layout, {cargo.tables[0], cargo.column}, target);
    return cargo.tables.size() == 1 ? intoFamily(layout, cargo, target)
                                    : severalIntoFamily(layout, cargo.tables, target);
}

std::string cargoName(const Design& design, const Schema& schema, const Cargo& cargo) {
    if (cargo.keyPart >= 0)
        return "a part of the row key";
    if (cargo.htable >= 0 && cargo.node < 0)
        return design.htables[cargo.htable].name;
    if (cargo.tables.size() != 1)
        return counted(cargo.tables.size(), "table");
    const Table& table = schema.tables[cargo.tables[0]];
    return cargo.column >= 0 ? table.name + "." + table.column(cargo.column).name : table.name;
}

std::vector<int> nearbyHTables(const Layout& layout, const Cargo& cargo) {
    const std::set<int> carried(cargo.tables.begin(), cargo.tables.end());
    std::set<int> tables = cargo.column >= 0 ? carried : std::set<int>();
    for (int table = 0; table < std::ssize(layout.schema->tables); ++table) {
        for (const ForeignKey& key : layout.schema->tables[table].foreignKeys) {
            if (carried.contains(table))
                tables.insert(key.table);
            if (carried.contains(key.table))
                tables.insert(table);
        }
    }
    std::set<int> htables;
    for (const int table : tables) {
        for (const NodeRef place : layout.placements[table])
            htables.insert(place.htable);
    }
    return {htables.begin(), htables.end()};
}

void insertKeyPart(Key& key, const KeyPart& part, int position) {
    auto found = std::ranges::find_if(
        key.parts, [&](const KeyPart& other) { return !part.column.empty() && sameName(other.column, part.column); });
    if (found == key.parts.end())
        found = key.parts.insert(found, part);
    moveKeyPart(key, static_cast<int>(found - key.parts.begin()), position);
}

void moveKeyPart(Key& key, int from, int position) {
    if (from >= std::ssize(key.parts))
        return;
    const auto part = key.parts.begin() + from;
    const auto place = key.parts.begin() + std::clamp<ptrdiff_t>(position, 0, std::ssize(key.parts));
    if (place < part)
        std::rotate(place, part, part + 1);
    else if (place > part)
        std::rotate(part, part + 1, place);
}

} // namespace rowsmith::ui
