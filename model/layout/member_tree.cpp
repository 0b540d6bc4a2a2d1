#include "model/layout/member_tree.h"

#include "model/error.h"
#include "model/layout/path.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

Coverage coverageUnder(const Node& parent, const Node& child, const Table& table) {
    if (!child.refersToParent || parent.coverage != Coverage::All || !child.foreignKey->enforced)
        return Coverage::Some;
    return table.anyNullable(child.linkColumns) ? Coverage::Linked : Coverage::All;
}

class TreeBuilder {
public:
    TreeBuilder(const TableFinder& tables, const HTable& design, const std::set<TableColumn>& omitted)
        : tables_(tables), schema_(tables.schema()), design_(design), omitted_(omitted) {}

    MemberTree build() {
        tree_.htable.name = design_.name;
        for (const Family& family : design_.families)
            tree_.htable.families.push_back({family.name, family.settings});
        if (design_.families.empty())
            tree_.htable.families.push_back({"d"});
        attempt([&] {
            addNode({.table = findTable(design_.root)}, "", 0);
            tree_.requests.front().key = design_.key;
        });
        if (nodes().empty())
            return std::move(tree_);
        if (design_.families.empty())
            takesTheRest_.emplace_back(0, 0);
        for (int family = 0; family < std::ssize(design_.families); ++family)
            addMembers(design_.families[family].members, 0, {family});
        for (const auto& [node, family] : takesTheRest_)
            addUnnamedColumns(node, family);
        return std::move(tree_);
    }

private:
    std::vector<Node>& nodes() { return tree_.htable.nodes; }

    template <typename Step>
    void attempt(const Step& step) {
        try {
            step();
        } catch (const InputError& error) {
            tree_.problems.emplace_back(error.what());
        }
    }

    int findTable(const std::string& name) const {
        if (const auto table = tables_.find(name))
            return *table;
        throw InputError(fmt::format("the source has no table {}", name));
    }

    int addNode(Node node, const std::string& alias, int family) {
        node.alias = alias.empty() ? schema_.tables[node.table].name : alias;
        node.marker = design_.marker;
        node.keepNulls = design_.keepNulls;
        node.keepUnmatched = design_.keepUnmatched;
        givenAliases_.push_back(alias);
        return tree_.add(std::move(node), {family});
    }

    int findOrAdd(Node wanted, const std::string& alias, int family) {
        for (int i = 1; i < std::ssize(nodes()); ++i) {
            const Node& node = nodes()[i];
            if (node.parent == wanted.parent && node.table == wanted.table && node.kind == wanted.kind &&
                node.foreignKey == wanted.foreignKey && node.refersToParent == wanted.refersToParent &&
                givenAliases_[i] == alias)
                return i;
        }
        return addNode(std::move(wanted), alias, family);
    }

    int follow(int parent, const Hop& hop, MemberKind kind, const std::string& alias, int family) {
        if (nodes()[parent].kind == MemberKind::Pivot)
            throw InputError(fmt::format("the pivot {} cannot have members", nodes()[parent].alias));
        Node node{.table = hop.target(), .kind = kind, .parent = parent};
        node.linkColumns = hop.backward ? hop.key->columns : hop.key->references;
        node.parentColumns = hop.backward ? hop.key->references : hop.key->columns;
        node.foreignKey = hop.key;
        node.refersToParent = hop.backward;
        node.coverage = coverageUnder(nodes()[parent], node, schema_.tables[node.table]);
        return findOrAdd(std::move(node), alias, family);
    }

    bool pivotsJson(const Member& member, int table, int parent) {
        return member.kind == MemberKind::Pivot && table == nodes()[parent].table && !member.via;
    }

    int nodeFor(const Member& member, int parent, int family) {
        const int table = findTable(member.table);
        if (pivotsJson(member, table, parent) || (member.kind == MemberKind::Root && table == nodes()[parent].table))
            return parent;
        if (member.kind == MemberKind::Root)
            throw InputError(fmt::format(
                "{} is not the root, so it needs \"as\": copy, nested, references, rows or pivot", member.table));
        if (member.kind == MemberKind::Rows && member.via && member.via->empty())
            return findOrAdd({.table = table, .kind = MemberKind::Rows}, member.alias, family);

        const std::vector<Hop> hops = resolvePath(schema_, nodes()[parent].table, table, member.kind, member.via);
        int node = parent;
        for (const Hop& hop : hops) {
            const bool last = &hop == &hops.back();
            MemberKind kind = member.kind == MemberKind::Rows ? MemberKind::Rows : MemberKind::Nested;
            if (!hop.backward || (!last && hop.toOne(schema_)))
                kind = MemberKind::Copy;
            else if (last)
                kind = member.kind;
            node = follow(node, hop, kind, last ? member.alias : "", family);
            nodes()[node].keepUnmatched &= member.keepUnmatched;
        }
        return node;
    }

    void addMembers(const std::vector<Member>& members, int parent, MemberAddress address) {
        address.path.push_back(0);
        for (const Member& member : members) {
            attempt([&] {
                const int node = nodeFor(member, parent, address.family);
                describe(node, member, address, node == parent);
                addMembers(member.members, node, address);
            });
            ++address.path.back();
        }
    }

    void describe(int index, const Member& member, const MemberAddress& address, bool isParent) {
        Node& node = nodes()[index];
        NodeRequest& request = tree_.requests[index];
        if (node.origins.empty())
            request.family = address.family;
        node.origins.push_back(address);
        node.marker &= member.marker;
        node.keepNulls &= member.keepNulls;
        if (!isParent && !member.key.parts.empty())
            request.key.parts = member.key.parts;

        const Table& table = schema_.tables[node.table];
        const bool pivot = isParent && member.kind == MemberKind::Pivot;
        if (member.columns) {
            for (MemberColumn column : *member.columns) {
                column.pivot |= pivot;
                attempt([&] { addColumn(index, address.family, column); });
            }
        } else if (pivot) {
            for (const Column& column : table.columns) {
                if (column.type.kind == TypeKind::Json)
                    attempt([&] { addColumn(index, address.family, {.name = column.name, .pivot = true}); });
            }
        } else if (member.kind != MemberKind::References) {
            takesTheRest_.emplace_back(index, address.family);
        }
    }

    bool wants(int node, int column) const {
        return std::ranges::count(tree_.requests[node].columns, column, &WantedColumn::column) > 0;
    }

    void addColumn(int node, int family, const MemberColumn& settings) {
        const Table& table = schema_.tables[nodes()[node].table];
        const auto column = table.findColumn(settings.name);
        if (!column)
            throw InputError(fmt::format("{} has no column {}", table.name, settings.name));
        if (wants(node, *column))
            throw InputError(fmt::format("{}.{} is listed twice", nodes()[node].alias, settings.name));
        tree_.requests[node].columns.push_back({*column, family, settings});
    }

    void addUnnamedColumns(int node, int family) {
        const int table = nodes()[node].table;
        for (int column = 0; column < std::ssize(schema_.tables[table].columns); ++column) {
            if (!wants(node, column) && !omitted_.contains({table, column}))
                tree_.requests[node].columns.push_back({column, family});
        }
    }

    const TableFinder& tables_;
    const Schema& schema_;
    const HTable& design_;
    const std::set<TableColumn>& omitted_;
    MemberTree tree_;
    std::vector<std::string> givenAliases_;
    std::vector<std::pair<int, int>> takesTheRest_;
};

} // namespace

int MemberTree::add(Node node, NodeRequest request) {
    const int index = static_cast<int>(htable.nodes.size());
    node.alias = freeName(node.alias, [&](const std::string& alias) {
        return std::ranges::any_of(htable.nodes, [&](const Node& other) { return sameName(other.alias, alias); });
    });
    node.rowNode = node.hasOwnRows() ? index : htable.nodes[node.parent].rowNode;
    if (node.parent >= 0)
        htable.nodes[node.parent].children.push_back(index);
    htable.nodes.push_back(std::move(node));
    requests.push_back(std::move(request));
    return index;
}

MemberTree resolveMembers(const TableFinder& tables, const HTable& design, const std::set<TableColumn>& omitted) {
    return TreeBuilder(tables, design, omitted).build();
}

} // namespace rowsmith
