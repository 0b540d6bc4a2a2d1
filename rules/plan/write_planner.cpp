#include "rules/plan/write_planner.h"

#include "model/error.h"
#include "model/index_list.h"
#include "rules/plan/read_planner.h"
#include "rules/plan/selectivity.h"
#include "rules/plan/upkeep_planner.h"

#include <fmt/core.h>

namespace rowsmith {
namespace {

using Guard = Upkeep::Guard;

class WritePlanner {
public:
    WritePlanner(const Analysis& analysis, const BoundStatement& statement)
        : analysis_(analysis), layout_(analysis.layout), statement_(statement), write_(*statement.write),
          table_(analysis.schema().tables[write_.table]), identity_(table_.identity()) {}

    Plan plan(std::shared_ptr<const BoundStatement> original) {
        if (!layout_.holds(write_.table))
            throw InputError(fmt::format("No HTable holds {}.", table_.name));
        plan_.effects.push_back(ownEffect());
        plan_.generatedColumns = generatedColumns(analysis_.schema(), statement_);
        needed_ = planUpkeep(analysis_, plan_);
        chooseIncrements();
        plan_.blind = canBeBlind();
        readTargets(original);
        for (Lookup& lookup : plan_.lookups)
            planLookup(lookup);
        // The SQL database guards its own keys.
        if (!isRelational()) {
            guardKeys();
            guardRow();
        }
        order();
        const Cost cost = price();
        return {.statement = std::move(original), .read = std::move(read_), .write = std::move(plan_), .cost = cost};
    }

private:
    bool is(StatementKind kind) const { return statement_.kind == kind; }
    bool isRelational() const { return layout_.relational.contains(write_.table); }
    const Effect& effect() const { return plan_.effects.front(); }

    Effect ownEffect() const {
        Effect own{statement_.kind, write_.table};
        for (const Assignment& assignment : write_.assignments) {
            if (is(StatementKind::Update))
                own.columns.push_back(assignment.column);
        }
        const Selectivity selectivity(*analysis_.scenario, statement_);
        own.rows = write_.insertedRows > 0 ? write_.insertedRows : selectivity.joinedRows();
        if (!is(StatementKind::Insert))
            own.rows = std::min(own.rows, selectivity.tableRows(0));
        return own;
    }

    const CellLayout* cellOf(const Upkeep& upkeep, int column) const {
        const Node& node = layout_.node(upkeep.node);
        return node.places[column].kind == ColumnPlace::Kind::Cell ? &node.cells[node.places[column].index] : nullptr;
    }

    bool onlyCells() const {
        return plan_.effects.size() == 1 && plan_.outsideUpkeep.empty() &&
               std::ranges::all_of(plan_.upkeep, [](const Upkeep& each) { return each.kind == Upkeep::Kind::Cells; });
    }

    void chooseIncrements() {
        for (const Assignment& assignment : write_.assignments) {
            // Increment would turn NULL into a number.
            if (!assignment.added || !onlyCells() || table_.column(assignment.column).nullable)
                continue;
            const auto counts = [&](const Upkeep& each) {
                return !cellOf(each, assignment.column) || cellOf(each, assignment.column)->counter;
            };
            if (!std::ranges::all_of(plan_.upkeep, counts))
                continue;
            plan_.incrementedColumns.push_back(assignment.column);
            for (Upkeep& upkeep : plan_.upkeep)
                upkeep.increments |= cellOf(upkeep, assignment.column) != nullptr;
        }
    }

    /// How many of the statement's columns the upkeep writes by Increment, or else by Put.
    double changedCells(const Upkeep& upkeep, bool incremented) const {
        return static_cast<double>(std::ranges::count_if(effect().columns, [&](int column) {
            return upkeep.effect == 0 && cellOf(upkeep, column) &&
                   contains(plan_.incrementedColumns, column) == incremented;
        }));
    }

    bool canTestExistence(const Upkeep& upkeep) const {
        const Node& node = layout_.node(upkeep.node);
        return node.coverage == Coverage::All && changedCells(upkeep, false) > 0 &&
               std::ranges::any_of(node.cells, &CellLayout::alwaysPresent);
    }

    const Assignment* readModifyWrite() const {
        const auto found = std::ranges::find_if(write_.assignments, [&](const Assignment& each) {
            return is(StatementKind::Update) && !each.value && !contains(plan_.incrementedColumns, each.column);
        });
        return found == write_.assignments.end() ? nullptr : &*found;
    }

    bool canBeBlind() {
        if (is(StatementKind::Insert) || isRelational() || statement_.uses.size() != 1 || !statement_.fullyDescribed ||
            plan_.effects.size() > 1 || !effect().cascades.empty())
            return false;
        const TableUse& use = statement_.uses.front();
        std::vector<int> named;
        for (const Predicate& predicate : use.predicates) {
            if (predicate.comparison != Comparison::Equal || predicate.operands.size() != 1 ||
                !contains(identity_, predicate.column) || contains(named, predicate.column))
                return false;
            named.push_back(predicate.column);
        }
        const bool spelledAsStored = std::ranges::all_of(plan_.upkeep, [&](const Upkeep& each) {
            const Node& node = layout_.node(each.node);
            return std::ranges::all_of(keyedColumns(node), [&](int column) {
                return node.field(node.places[column].field).codec.keepsEquality();
            });
        });
        if (named.size() != identity_.size() || !use.alternatives.empty() ||
            !containsAll(identity_, needed_[write_.table]) || !spelledAsStored)
            return false;
        // A Put to a row that is not there would make one, so an update needs a put that can test for it.
        return is(StatementKind::Delete) ||
               (onlyCells() && !readModifyWrite() &&
                std::ranges::any_of(plan_.upkeep, [&](const Upkeep& each) { return canTestExistence(each); }));
    }

    void readTargets(const std::shared_ptr<const BoundStatement>& original) {
        plan_.statement = original;
        if (!is(StatementKind::Insert) && !plan_.blind) {
            BoundStatement wider = statement_;
            addOnce(wider.uses.front().columns, needed_[write_.table]);
            if (const Assignment* assignment = readModifyWrite())
                addOnce(wider.uses.front().columns, assignment->column);
            std::ranges::sort(wider.uses.front().columns);
            plan_.statement = std::make_shared<const BoundStatement>(std::move(wider));
        }
        if (!plan_.blind)
            read_ = planRead(analysis_, *plan_.statement);
    }

    void planLookup(Lookup& lookup) {
        const Table& table = analysis_.schema().tables[lookup.table];
        TableUse use{lookup.table, table.name, needed_[lookup.table]};
        addOnce(use.columns, table.identity());
        std::ranges::sort(use.columns);
        BoundStatement query{.fullyDescribed = true};
        for (const int column : lookup.columns) {
            use.predicates.push_back({column, Comparison::Equal, {static_cast<int>(query.operands.size())}});
            query.operands.push_back({.text = "?"});
        }
        query.uses.push_back(std::move(use));
        lookup.query = std::make_shared<const BoundStatement>(std::move(query));
        lookup.plan = planRead(analysis_, *lookup.query);
    }

    bool claims(const Upkeep& upkeep, const std::vector<int>& key) const {
        return upkeep.effect == 0 && upkeep.kind == Upkeep::Kind::Rebuild && upkeep.scope == upkeep.node.node &&
               claimsKey(layout_, layout_.node(upkeep.node), key);
    }

    void guardKeys() {
        std::vector<std::vector<int>> keys;
        if (!table_.primaryKey.empty())
            keys.push_back(table_.primaryKey);
        for (const Index& index : table_.indexes) {
            const bool follows =
                std::ranges::any_of(keys, [&](const std::vector<int>& key) { return containsAll(index.columns, key); });
            if (index.unique && !index.columns.empty() && !follows)
                keys.push_back(index.columns);
        }
        for (const std::vector<int>& key : keys) {
            if (!is(StatementKind::Insert) && !containsAny(key, effect().columns))
                continue;
            auto claim = std::ranges::find_if(plan_.upkeep, [&](const Upkeep& each) {
                return claims(each, key) && holdsAllStoredColumns(layout_, layout_.node(each.node));
            });
            if (claim == plan_.upkeep.end()) {
                claim = std::ranges::find_if(plan_.upkeep, [&](const Upkeep& each) { return claims(each, key); });
                if (claim != plan_.upkeep.end() && is(StatementKind::Insert) &&
                    containsAll(keyedColumns(layout_.node(claim->node)), identity_))
                    plan_.retryRisk = "The row that claims the key lacks some columns, so a second run cannot tell "
                                      "that it is its own.";
            }
            // A generated id is claimed too, since an insert that gave its own may have taken it.
            if (claim != plan_.upkeep.end())
                claim->guard = Guard::Absent;
            else if (!containsAny(key, plan_.generatedColumns))
                plan_.unguardedKeys.push_back(key);
        }
    }

    void guardRow() {
        const Assignment* modified = readModifyWrite();
        for (Upkeep& upkeep : plan_.upkeep) {
            if (plan_.blind && is(StatementKind::Update) && canTestExistence(upkeep)) {
                upkeep.guard = Guard::Exists;
                return;
            }
            if (modified && upkeep.effect == 0 && upkeep.kind == Upkeep::Kind::Cells &&
                layout_.node(upkeep.node).coverage == Coverage::All && cellOf(upkeep, modified->column)) {
                upkeep.guard = Guard::Unchanged;
                plan_.watchedColumn = modified->column;
                return;
            }
        }
    }

    bool findsTargets(const Upkeep& upkeep) const {
        return upkeep.effect == 0 && !is(StatementKind::Insert) &&
               std::ranges::any_of(read_.accesses, [&](const Access& access) {
                   return access.htable == upkeep.node.htable &&
                          std::ranges::any_of(access.feeds, [&](const Feed& feed) {
                              return feed.use == 0 && feed.node == upkeep.node.node;
                          });
               });
    }

    /// Guards come first, as they may refuse the write. What a second run would read to find its work comes last.
    void order() {
        std::ranges::stable_sort(plan_.upkeep, {}, [&](const Upkeep& upkeep) {
            const bool ownKey = containsAll(keyedColumns(layout_.node(upkeep.node)), identity_);
            if (upkeep.guard != Guard::None)
                return std::pair(0, int{ownKey});
            const bool lookedUp = std::ranges::any_of(plan_.lookups, [&](const Lookup& lookup) {
                return std::ranges::any_of(lookup.plan.accesses, [&](const Access& access) {
                    return NodeRef{access.htable, access.feeds.front().node} == upkeep.node;
                });
            });
            return std::pair(findsTargets(upkeep) ? 3 : 1 + int{lookedUp}, -upkeep.effect);
        });
        const auto finders = std::ranges::count_if(
            plan_.upkeep, [&](const Upkeep& each) { return findsTargets(each) && (each.deletes > 0); });
        if (!plan_.incrementedColumns.empty() || readModifyWrite())
            plan_.retryRisk = "It works from the old value, so a second run changes that again.";
        else if (!plan_.generatedColumns.empty())
            plan_.retryRisk = "A second run draws a new id, so keep the first one and use it again.";
        else if (writesSql(plan_) && !plan_.upkeep.empty())
            plan_.retryRisk = "The SQL database commits before HBase is written, so after a crash between the two a "
                              "second run may not find the copies that are out of date.";
        else if (finders > 1)
            plan_.retryRisk = "It finds its rows through an index that it also changes, so a crash between the two can "
                              "leave one behind.";
    }

    Cost price() {
        const HardwareProfile& hardware = analysis_.scenario->hardware;
        Cost total = read_.cost;
        for (const Lookup& lookup : plan_.lookups)
            total += lookup.plan.cost * lookup.runs;
        Cost numbering{.rpcs = 1, .seeks = 1, .writeBatches = 1, .rowsWritten = 1};
        numbering.ms = clusterMs(numbering, hardware, 0);
        total += numbering * static_cast<double>(isRelational() ? 0 : plan_.generatedColumns.size());
        for (OutsideUpkeep& upkeep : plan_.outsideUpkeep) {
            upkeep.cost.ms = clusterMs(upkeep.cost, hardware, 0);
            total += upkeep.cost;
        }

        // The SQL side is one transaction. No reader can tell that a search index is ahead of its table.
        double mutations = writesSql(plan_) ? 1 : 0;
        for (Upkeep& upkeep : plan_.upkeep) {
            const HTableSize& size = analysis_.sizes[upkeep.node.htable];
            const double servers = std::min<double>(hardware.servers, size.regions);
            const double increments = upkeep.puts * changedCells(upkeep, true);
            if (upkeep.increments && changedCells(upkeep, false) == 0)
                upkeep.puts = 0;
            // Conditional puts and increments go one at a time, and each reads first.
            const double single = increments + (upkeep.guard != Guard::None ? upkeep.puts : 0);
            Cost& cost = upkeep.cost;
            cost.rpcs = cost.writeBatches = single + occupied(servers, upkeep.guard != Guard::None ? 0 : upkeep.puts) +
                                            occupied(servers, upkeep.deletes);
            cost.seeks = single;
            cost.rowsWritten = upkeep.puts + upkeep.deletes + increments;
            cost.regions = occupied(size.regions, cost.rowsWritten);
            cost.ms = clusterMs(cost, hardware, size.missShare);
            total += cost;
            mutations += std::max(cost.rowsWritten, 1.0);
        }
        constexpr double noise = 1.001;
        plan_.atomic = mutations <= noise;
        return total;
    }

    const Analysis& analysis_;
    const Layout& layout_;
    const BoundStatement& statement_;
    const Write& write_;
    const Table& table_;
    std::vector<int> identity_;
    WritePlan plan_;
    ReadPlan read_;
    NeededColumns needed_;
};

} // namespace

bool claimsKey(const Layout& layout, const Node& node, const std::vector<int>& key) {
    if (node.coverage != Coverage::All || node.key.salt.random || layout.table(node).anyNullable(key) ||
        !containsAll(keyedColumns(node), key) || std::ranges::none_of(node.cells, &CellLayout::neverEmpty))
        return false;
    for (int field = 0; field < node.fieldCount(); ++field) {
        const bool inKey = std::ranges::any_of(key, [&](int column) { return node.places[column].field == field; });
        if (!node.field(field).isConstant() && !(inKey && node.field(field).codec.keepsEquality()))
            return false;
    }
    return true;
}

bool holdsAllStoredColumns(const Layout& layout, const Node& node) {
    return std::ranges::all_of(layout.placements[node.table], [&](NodeRef other) {
        for (int column = 0; column < std::ssize(node.places); ++column) {
            if (layout.node(other).has(column) && !node.has(column))
                return false;
        }
        return true;
    });
}

bool writesSql(const WritePlan& plan) {
    return std::ranges::count(plan.outsideUpkeep, -1, &OutsideUpkeep::searchIndex) > 0;
}

Plan planWrite(const Analysis& analysis, const std::shared_ptr<const BoundStatement>& statement) {
    return WritePlanner(analysis, *statement).plan(statement);
}

} // namespace rowsmith
