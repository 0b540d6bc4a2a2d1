#include "rules/patterns/edits.h"

#include "model/error.h"
#include "model/layout/path.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

bool isAttributeTable(const Table& table, const ForeignKey& key) {
    std::vector<int> rest = table.primaryKey;
    std::erase_if(rest, [&](int column) { return std::ranges::count(key.columns, column) > 0; });
    return rest.size() == 1 && table.primaryKey.size() == key.columns.size() + 1 &&
           table.columns.size() == table.primaryKey.size() + 1 &&
           table.columns[rest.front()].type.kind == TypeKind::Text;
}

Merge worded(Merge merge, const std::string& parent, bool oneToOne, const std::string& way) {
    const std::string& table = merge.member.table;
    switch (merge.member.kind) {
    case MemberKind::Root:
    case MemberKind::Copy:
        merge.title = fmt::format("Copy {} into each row of {}", table, parent);
        merge.description =
            oneToOne
                ? "One-to-one, merged: both halves are read together."
                : fmt::format("One-to-many, a row per child: no join is left, but a change to {} rewrites every copy.",
                              table);
        break;
    case MemberKind::Nested:
        merge.title = fmt::format("Nest {} in each row of {}", table, parent);
        merge.description = "One-to-many, a row per parent (wide): one read gives a parent with all its children.";
        break;
    case MemberKind::Rows:
        merge.title = fmt::format("Put {} in rows right after each {}", table, parent);
        merge.description = "One-to-many, tall: one scan gives a parent with its children, however many there are.";
        break;
    case MemberKind::References:
        merge.title = fmt::format("List the keys of {} in each row of {}", table, parent);
        merge.description = "Two HTables with references: the keys are read here, and the rows are fetched by them.";
        break;
    case MemberKind::Pivot:
        merge.title = fmt::format("Turn {} into columns of {}", table, parent);
        merge.description = "Dynamic columns: each attribute's name becomes a column of its own.";
    }
    merge.title += way;
    return merge;
}

void addMerges(std::vector<Merge>& merges, const Layout& layout, const HTableLayout& htable, int node,
               const std::vector<Hop>& hops, bool nameTheWay) {
    const Schema& schema = *layout.schema;
    const Table& table = schema.tables[hops.back().target()];
    const bool toOne = std::ranges::all_of(hops, [&](const Hop& hop) { return hop.toOne(schema); });
    std::vector<MemberKind> kinds{MemberKind::Copy};
    if (!toOne) {
        kinds = {MemberKind::Nested, MemberKind::Rows, MemberKind::References};
        if (hops.size() == 1 && isAttributeTable(table, *hops.front().key))
            kinds.push_back(MemberKind::Pivot);
    } else if (hops.back().backward) {
        kinds.push_back(MemberKind::References);
    }
    const Path path = spellPath(schema, hops);
    std::string way = nameTheWay ? " by " + joined(path.front()) : "";
    if (hops.size() > 1)
        way = " through " + schema.tables[hops.front().target()].name;
    const bool oneToOne = schema.tables[hops.back().owner].isUnique(hops.back().key->columns, true);
    for (const MemberKind kind : kinds) {
        Member member{.table = table.name, .kind = kind};
        if (!way.empty() || htable.nodes[node].table == hops.back().target())
            member.via = path;
        merges.push_back(worded({node, std::move(member)}, htable.nodes[node].alias, oneToOne, way));
    }
}

/// The step is there already, or would lead straight back to the node's parent.
bool isTaken(const HTableLayout& htable, const Node& node, const Hop& hop) {
    if (node.foreignKey == hop.key && node.refersToParent && !hop.backward)
        return true;
    return std::ranges::any_of(node.children, [&](int child) {
        return htable.nodes[child].foreignKey == hop.key && htable.nodes[child].refersToParent == hop.backward;
    });
}

} // namespace

MergeChoices mergeChoices(const Layout& layout, int index, int table) {
    const Schema& schema = *layout.schema;
    const HTableLayout& htable = layout.htables[index];
    MergeChoices choices;
    for (int node = 0; node < std::ssize(htable.nodes); ++node) {
        const Node& parent = htable.nodes[node];
        const std::vector<Hop> hops = hopsBetween(schema, parent.table, table);
        for (const Hop& hop : hops) {
            const bool backAgain = parent.foreignKey == hop.key && !parent.refersToParent && hop.backward;
            if (!parent.isHome && parent.kind != MemberKind::Pivot && !backAgain && !isTaken(htable, parent, hop))
                addMerges(choices.merges, layout, htable, node, {hop}, hops.size() > (parent.table == table ? 2U : 1U));
        }
    }
    const bool held = std::ranges::count(htable.nodes, table, &Node::table) > 0;
    for (const MemberKind kind : {MemberKind::Copy, MemberKind::Nested}) {
        try {
            if (choices.merges.empty() && !held && !htable.nodes.empty())
                addMerges(choices.merges, layout, htable, 0,
                          resolvePath(schema, htable.nodes.front().table, table, kind, {}), true);
        } catch (const InputError&) { // NOLINT(bugprone-empty-catch): the refusal below covers it.
        }
    }
    if (choices.merges.empty()) {
        const std::string& name = schema.tables[table].name;
        choices.refusal = held ? fmt::format("{} is in {} already.", name, htable.name)
                               : fmt::format("No foreign key links {} to what {} holds.", name, htable.name);
        for (const Node& node : held ? std::span<const Node>() : htable.nodes) {
            for (const auto& [owner, referred] : {std::pair(table, node.table), std::pair(node.table, table)}) {
                for (const ForeignKey& key : schema.tables[owner].foreignKeys) {
                    if (const std::string why = key.table == referred ? whyNotFollowed(schema, owner, key) : "";
                        !why.empty())
                        choices.refusal = why + '.';
                }
            }
        }
    }
    return choices;
}

} // namespace rowsmith
