#include "model/layout/layout.h"

#include "model/layout/cell_layout.h"
#include "model/layout/key_layout.h"
#include "model/layout/member_tree.h"
#include "model/layout/outside_layout.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

class LayoutBuilder {
public:
    LayoutBuilder(const Shared<Schema>& schema, const LayoutHints& hints)
        : schema_(*schema), hints_(hints), layout_{.schema = schema, .sequences = hints.sequences} {
        layout_.placements.resize(schema_.tables.size());
    }

    Layout build(const Design& design) {
        resolveOutside(design, layout_);
        for (const Omission& omission : design.omitted)
            omit(omission);
        for (const HTable& htable : design.htables)
            addHTable(htable);
        for (int table = 0; table < std::ssize(schema_.tables); ++table) {
            if (!omitted_.contains({table, -1}) && !layout_.relational.contains(table))
                addHomes(table);
        }
        for (MemberTree& tree : trees_) {
            for (std::string& problem : tree.problems)
                layout_.problems.push_back({static_cast<int>(layout_.htables.size()), std::move(problem)});
            layout_.htables.push_back(std::move(tree.htable));
        }
        return std::move(layout_);
    }

private:
    Node& node(NodeRef ref) { return trees_[ref.htable].htable.nodes[ref.node]; }

    void omit(const Omission& omission) {
        const auto table = tables_.find(omission.table);
        const auto column = table && !omission.column.empty() ? schema_.tables[*table].findColumn(omission.column) : -1;
        if (table && column)
            omitted_.insert({*table, *column});
        else
            layout_.problems.push_back(
                {-1, fmt::format("{}{}{} is marked as left behind, but the source does not have it", omission.table,
                                 omission.column.empty() ? "" : ".", omission.column)});
    }

    void addHTable(const HTable& design) {
        MemberTree& tree = trees_.emplace_back(resolveMembers(tables_, design, omitted_));
        CellPlanner& cells = cellPlanners_.emplace_back(schema_, hints_, design.shortQualifiers);
        const int count = static_cast<int>(tree.htable.nodes.size());
        for (int i = 0; i < count; ++i)
            layOutKey(schema_, tree, i);
        for (int i = 0; i < count; ++i) {
            cells.layOut(tree, i);
            layout_.placements[tree.htable.nodes[i].table].push_back({static_cast<int>(trees_.size()) - 1, i});
        }
    }

    /// Makes sure that each column which a merge stores for some of the table's rows is stored for all of them.
    void addHomes(int table) {
        const std::vector<NodeRef> placements = layout_.placements[table];
        std::set<int> safe;
        for (const NodeRef ref : placements) {
            if (node(ref).coverage == Coverage::All)
                safe.merge(storedColumns(node(ref)));
        }
        const auto atRisk = [&](NodeRef ref, Coverage coverage) {
            return node(ref).coverage == coverage && node(ref).keepUnmatched &&
                   !std::ranges::includes(safe, storedColumns(node(ref)));
        };
        for (const NodeRef ref : placements) {
            if (atRisk(ref, Coverage::Linked)) {
                const int home = addHome(ref, storedColumns(node(ref)), Coverage::Unlinked);
                node(ref).remainder = home;
                safe.merge(storedColumns(node(ref)));
            }
        }
        std::set<int> homeless;
        std::optional<NodeRef> first;
        for (const NodeRef ref : placements) {
            if (atRisk(ref, Coverage::Some)) {
                homeless.merge(storedColumns(node(ref)));
                first = first.value_or(ref);
            }
        }
        if (first)
            addHome(*first, homeless, Coverage::All);
    }

    static std::set<int> storedColumns(const Node& node) {
        std::set<int> columns;
        for (int column = 0; column < std::ssize(node.places); ++column) {
            if (node.has(column))
                columns.insert(columns.end(), column);
        }
        return columns;
    }

    int addHome(NodeRef beside, const std::set<int>& columns, Coverage coverage) {
        MemberTree& tree = trees_[beside.htable];
        const Node& merged = node(beside);
        Node home{.table = merged.table, .kind = MemberKind::Rows, .alias = merged.alias + "_home", .isHome = true};
        home.coverage = coverage;
        if (coverage == Coverage::Unlinked)
            home.nullColumns = merged.linkColumns;
        NodeRequest request{tree.requests[beside.node].family};
        for (const int column : columns)
            request.columns.push_back({column, request.family});
        const int index = tree.add(std::move(home), std::move(request));
        layOutKey(schema_, tree, index);
        cellPlanners_[beside.htable].layOut(tree, index);
        layout_.placements[node(beside).table].push_back({beside.htable, index});
        return index;
    }

    const Schema& schema_;
    TableFinder tables_{schema_};
    const LayoutHints& hints_;
    Layout layout_;
    std::set<TableColumn> omitted_; ///< A column of -1 is the whole table.
    std::vector<MemberTree> trees_;
    std::vector<CellPlanner> cellPlanners_;
};

} // namespace

Layout resolveLayout(const Shared<Schema>& schema, const Design& design, const LayoutHints& hints) {
    return LayoutBuilder(schema, hints).build(design);
}

bool isWithin(const HTableLayout& htable, int node, int ancestor) {
    return node >= 0 && (node == ancestor || isWithin(htable, htable.nodes[node].parent, ancestor));
}

std::vector<int> keyedColumns(const Node& node) {
    std::vector<int> columns;
    for (int column = 0; column < std::ssize(node.places); ++column) {
        if (node.places[column].field >= 0)
            columns.push_back(column);
    }
    return columns;
}

bool hasUniqueKey(const Layout& layout, const HTableLayout& htable, int index) {
    const Node& node = htable.nodes[index];
    std::vector<int> columns = keyedColumns(node);
    columns.insert(columns.end(), node.linkColumns.begin(), node.linkColumns.end());
    const Table& table = layout.table(node);
    return node.kind == MemberKind::Copy || table.isUnique(columns) || table.isUnique(node.linkColumns, true);
}

std::string fieldName(const Layout& layout, const HTableLayout& htable, int node, const KeyField& field) {
    if (field.isConstant())
        return '\'' + printableBytes(field.constant) + '\'';
    const std::string& column = layout.table(htable.nodes[field.node]).column(field.column).name;
    return field.node == node ? column : htable.nodes[field.node].alias + '.' + column;
}

} // namespace rowsmith
