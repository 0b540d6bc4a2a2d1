#include "rules/plan/upkeep_planner.h"

#include "model/error.h"
#include "model/index_list.h"
#include "model/layout/path.h"

#include <fmt/core.h>

namespace rowsmith {
namespace {

/// The node's own columns that are key fields.
std::vector<int> ownKeyColumns(const Node& node, int index) {
    std::vector<int> columns;
    for (int field = 0; field < node.fieldCount(); ++field) {
        if (node.field(field).node == index)
            addOnce(columns, node.field(field).column);
    }
    return columns;
}

/// Whether a key takes a part from this copy or from one beneath it.
bool feedsKey(const HTableLayout& htable, int index) {
    const Node& node = htable.nodes[index];
    for (int field = 0; node.kind == MemberKind::Copy && field < node.fieldCount(); ++field) {
        if (isWithin(htable, node.field(field).node, index))
            return true;
    }
    return false;
}

/// The columns that decide where the node's rows, and those of the nodes that it gives key parts to, lie.
std::vector<int> placingColumns(const HTableLayout& htable, int index) {
    const Node& node = htable.nodes[index];
    std::vector<int> columns = ownKeyColumns(node, index);
    addOnce(columns, node.linkColumns);
    addOnce(columns, node.nullColumns);
    for (const int child : node.children) {
        if (feedsKey(htable, child))
            addOnce(columns, htable.nodes[child].parentColumns);
    }
    return columns;
}

/// A new row has no such children yet, and a deleted one takes them with it by their own effect or has none.
bool followsParent(const Node& node) {
    return node.refersToParent && node.foreignKey->enforced;
}

class UpkeepPlanner {
public:
    UpkeepPlanner(const Analysis& analysis, WritePlan& plan)
        : analysis_(analysis), schema_(analysis.schema()), plan_(plan) {}

    NeededColumns plan() {
        for (int effect = 0; effect < std::ssize(plan_.effects); ++effect) {
            if (plan_.effects[effect].kind != StatementKind::Insert)
                addCascades(effect);
            for (const NodeRef node : analysis_.layout.placements[plan_.effects[effect].table])
                addUpkeep(effect, node);
            addOutsideUpkeep(effect);
        }
        return std::move(needed_);
    }

private:
    double tableRows(int table) const { return analysis_.scenario->statistics.tables[table].rows; }
    double referrers(int table, int referred) const { return tableRows(table) / std::max(1.0, tableRows(referred)); }

    void lookUp(int table, const std::vector<int>& columns, double runs) {
        auto lookup = std::ranges::find_if(
            plan_.lookups, [&](const Lookup& each) { return each.table == table && each.columns == columns; });
        if (lookup == plan_.lookups.end())
            lookup = plan_.lookups.insert(lookup, {table, columns});
        // What one upkeep has read, the others reuse.
        lookup->runs = std::max(lookup->runs, runs);
        addOnce(needed_[table], columns);
    }

    void addCascades(int index) {
        const Effect cause = plan_.effects[index];
        const bool deletes = cause.kind == StatementKind::Delete;
        for (const int table : analysis_.scenario->cascadesTo[cause.table]) {
            for (const ForeignKey& key : schema_.tables[table].foreignKeys) {
                const ReferentialAction action = deletes ? key.onDelete : key.onUpdate;
                if (key.table != cause.table || key.columns.empty() || action <= ReferentialAction::Restrict ||
                    !(deletes || containsAny(cause.columns, key.references)) || !analysis_.layout.holds(table))
                    continue;
                if (action == ReferentialAction::SetDefault)
                    throw InputError(fmt::format("SET DEFAULT on the foreign key of {} cannot be planned.",
                                                 schema_.tables[table].name));
                if (const std::string why = whyNotFollowed(schema_, table, key); !why.empty())
                    throw InputError(fmt::format("It cascades, but {}.", why));
                Effect effect{StatementKind::Update, table, key.columns, cause.rows * referrers(table, cause.table)};
                if (deletes && action == ReferentialAction::Cascade)
                    effect = {StatementKind::Delete, table, {}, effect.rows};
                auto known = std::ranges::find_if(plan_.effects, [&](const Effect& each) {
                    return each.kind == effect.kind && each.table == table && each.columns == effect.columns;
                });
                if (known == plan_.effects.end())
                    known = plan_.effects.insert(known, effect);
                plan_.effects[index].cascades.push_back({static_cast<int>(known - plan_.effects.begin()), &key});
                addOnce(needed_[cause.table], key.references);
                lookUp(table, key.columns, cause.rows);
            }
        }
    }

    void addOutsideUpkeep(int index) {
        const Effect& effect = plan_.effects[index];
        const Layout& layout = analysis_.layout;
        const bool updates = effect.kind == StatementKind::Update;
        if (layout.relational.contains(effect.table))
            plan_.outsideUpkeep.push_back({index, -1, {.sqlStatements = 1, .sqlRowsWritten = effect.rows}});
        for (int search = 0; search < std::ssize(layout.searchIndexes); ++search) {
            const SearchIndexLayout& each = layout.searchIndexes[search];
            if (each.table != effect.table || each.columns.empty() ||
                (updates && !containsAny(effect.columns, each.columns) &&
                 !containsAny(effect.columns, schema_.tables[effect.table].identity())))
                continue;
            // A document is named by its values, so the old ones are needed to remove it.
            addOnce(needed_[effect.table], each.columns);
            const double adds = effect.kind == StatementKind::Delete ? 0 : 1;
            const double removes = effect.kind == StatementKind::Insert ? 0 : 1;
            plan_.outsideUpkeep.push_back({index,
                                           search,
                                           {.searches = adds + removes,
                                            .searchCommits = adds,
                                            .documentsWritten = (adds + removes) * effect.rows}});
        }
    }

    /// Picks the upkeep's kind. Returns false if the effect leaves the node as it is.
    static bool classify(const HTableLayout& htable, const Effect& effect, Upkeep& upkeep) {
        const int index = upkeep.node.node;
        const Node& node = htable.nodes[index];
        if (effect.kind != StatementKind::Update) {
            bool leavesRows = false;
            for (const int child : node.children) {
                for (int other = child; !followsParent(htable.nodes[child]) && other < std::ssize(htable.nodes);
                     ++other)
                    leavesRows |= htable.nodes[other].hasOwnRows() && isWithin(htable, other, child);
            }
            const bool wholeRow = effect.kind == StatementKind::Delete && node.hasOwnRows() && !leavesRows;
            upkeep.kind = wholeRow ? Upkeep::Kind::DeleteRow : Upkeep::Kind::Rebuild;
            return node.parent < 0 || node.refersToParent || !node.foreignKey->enforced;
        }
        upkeep.moves = containsAny(effect.columns, placingColumns(htable, index));
        bool changesCells = false;
        bool reshapes = upkeep.moves;
        for (const CellLayout& cell : node.cells) {
            changesCells |= contains(effect.columns, cell.column);
            reshapes |= contains(effect.columns, cell.column) && !cell.pivotPrefix.empty();
        }
        for (const int child : node.children)
            reshapes |= containsAny(effect.columns, htable.nodes[child].parentColumns);
        upkeep.kind = reshapes ? Upkeep::Kind::Rebuild : Upkeep::Kind::Cells;
        return reshapes || changesCells;
    }

    void addUpkeep(int effectIndex, NodeRef ref) {
        const Effect& effect = plan_.effects[effectIndex];
        const HTableLayout& htable = analysis_.layout.htables[ref.htable];
        Upkeep upkeep{.effect = effectIndex, .node = ref, .scope = ref.node};
        if (!classify(htable, effect, upkeep))
            return;
        if (upkeep.kind == Upkeep::Kind::Rebuild && feedsKey(htable, ref.node)) {
            upkeep.moves = true;
            while (htable.nodes[upkeep.scope].kind == MemberKind::Copy)
                upkeep.scope = htable.nodes[upkeep.scope].parent;
        }
        const Node& node = htable.nodes[ref.node];
        const bool partial = node.coverage == Coverage::Linked || node.coverage == Coverage::Unlinked;
        const double held =
            partial ? analysis_.sizes[ref.htable].nodes[ref.node].instances / std::max(1.0, tableRows(node.table)) : 1;
        const double places = climb(htable, upkeep, effect.rows * held);

        Written written{places, 0};
        if (upkeep.kind == Upkeep::Kind::Rebuild) {
            const bool alone = effect.kind != StatementKind::Update && upkeep.scope == ref.node;
            descend(ref.htable, upkeep.scope, places, alone, written);
        } else {
            const NodeSize& size = analysis_.sizes[ref.htable].nodes[ref.node];
            for (size_t cell = 0; cell < node.cells.size(); ++cell)
                written.bytes += contains(effect.columns, node.cells[cell].column) ? places * size.cellBytes[cell] : 0;
        }
        upkeep.puts = effect.kind != StatementKind::Delete || upkeep.moves ? written.rows : 0;
        upkeep.deletes = effect.kind == StatementKind::Delete || upkeep.moves ? written.rows : 0;
        upkeep.cost.bytesWritten = written.bytes;
        plan_.upkeep.push_back(upkeep);
    }

    /// Plans the way from the changed rows up to their row keys. Returns how many places they have in the HTable.
    double climb(const HTableLayout& htable, Upkeep& upkeep, double rows) {
        const int sides = upkeep.moves ? 2 : 1;
        bool implied = true;
        for (int index = upkeep.node.node;; index = htable.nodes[index].parent) {
            const Node& node = htable.nodes[index];
            addOnce(needed_[node.table], placingColumns(htable, index));
            for (const int child : node.children)
                lookUpKeyCopies(htable, child, upkeep.node.node, rows * sides);
            if (node.parent < 0)
                return rows;
            const Node& parent = htable.nodes[node.parent];
            const Table& parentTable = schema_.tables[parent.table];
            implied = implied && followsParent(node) && isWithin(htable, upkeep.scope, index) &&
                      containsAll(node.parentColumns, placingColumns(htable, node.parent)) &&
                      std::ranges::none_of(node.parentColumns,
                                           [&](int column) { return parentTable.column(column).collation.folds(); });
            if (implied)
                ++upkeep.impliedAncestors;
            else
                lookUp(parent.table, node.parentColumns, rows * sides);
            rows *= node.refersToParent ? 1 : referrers(parent.table, node.table);
        }
    }

    void lookUpKeyCopies(const HTableLayout& htable, int index, int changed, double runs) {
        const Node& node = htable.nodes[index];
        if (!feedsKey(htable, index) || isWithin(htable, changed, index))
            return;
        lookUp(node.table, node.linkColumns, runs);
        addOnce(needed_[node.table], placingColumns(htable, index));
        for (const int child : node.children)
            lookUpKeyCopies(htable, child, changed, runs);
    }

    struct Written {
        double rows = 0;
        double bytes = 0;
    };

    void descend(int htableIndex, int index, double instances, bool withoutFollowers, Written& written) {
        const HTableLayout& htable = analysis_.layout.htables[htableIndex];
        const std::vector<NodeSize>& sizes = analysis_.sizes[htableIndex].nodes;
        const Node& node = htable.nodes[index];
        for (int column = 0; column < std::ssize(node.places); ++column) {
            if (node.has(column))
                addOnce(needed_[node.table], column);
        }
        written.bytes += instances * sizes[index].bytes;
        for (const int child : node.children) {
            const Node& beneath = htable.nodes[child];
            if (withoutFollowers && followsParent(beneath))
                continue;
            lookUp(beneath.table, beneath.linkColumns, instances);
            written.rows += beneath.hasOwnRows() ? instances * sizes[child].perParent : 0;
            descend(htableIndex, child, instances * sizes[child].perParent, false, written);
        }
    }

    const Analysis& analysis_;
    const Schema& schema_;
    WritePlan& plan_;
    NeededColumns needed_;
};

} // namespace

NeededColumns planUpkeep(const Analysis& analysis, WritePlan& plan) {
    return UpkeepPlanner(analysis, plan).plan();
}

} // namespace rowsmith
