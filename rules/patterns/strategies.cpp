#include "rules/patterns/strategies.h"

#include "model/index_list.h"
#include "model/layout/path.h"
#include "rules/patterns/edits.h"
#include "rules/patterns/views.h"
#include "rules/plan/analysis.h"

#include <map>
#include <numeric>
#include <set>

namespace rowsmith {
namespace {

/// A parent with more children than this is a category that they are filed under, and not their owner.
constexpr double mostOwnedChildren = 1000;
/// More children than this, in the fullest row, get rows of their own. So do those that the workload adds to.
constexpr double mostNestedChildren = 200;

/// For each table, the foreign key to the one table that it is merged into, if any. The keys form a forest.
class Ownership {
public:
    explicit Ownership(const Scenario& scenario)
        : scenario_(scenario), schema_(*scenario.schema), owners_(schema_.tables.size()), owned_(owners_.size()) {
        for (int table = 0; table < std::ssize(owners_); ++table) {
            const Table& child = schema_.tables[table];
            const auto rank = [&](const ForeignKey& key) {
                return std::pair(!containsAll(child.primaryKey, key.columns), fanOut(table, key));
            };
            for (const ForeignKey& key : child.foreignKeys) {
                const bool suits =
                    !key.columns.empty() && key.enforced && !child.anyNullable(key.columns) &&
                    whyNotFollowed(schema_, table, key).empty() && rootOf(key.table) != table &&
                    (containsAll(child.primaryKey, key.columns) || fanOut(table, key) <= mostOwnedChildren);
                if (suits && (!owners_[table] || rank(key) < rank(*owners_[table])))
                    owners_[table] = &key;
            }
            if (owners_[table])
                owned_[owners_[table]->table].push_back(table);
        }
    }

    bool isRoot(int table) const { return owners_[table] == nullptr; }

    /// The members for all that the table owns. `room` is how many children may still be nested in one row.
    std::vector<Member> membersOf(int parent, double room) const {
        std::vector<Member> members;
        for (const int table : owned_[parent]) {
            const ForeignKey& key = *owners_[table];
            Member member{schema_.tables[table].name, MemberKind::Rows,
                          Path{schema_.tables[table].columnNames(key.columns)}};
            if (room > 0 && schema_.tables[table].isUnique(key.columns))
                member.kind = MemberKind::Copy;
            else if (fullest(table, key) <= room && !scenario_.hints.inserted.contains(table))
                member.kind = MemberKind::Nested;
            const bool ownRows = member.kind == MemberKind::Rows;
            member.members =
                membersOf(table, ownRows ? std::min(room, 1.0) * mostNestedChildren : room / fullest(table, key));
            members.push_back(std::move(member));
        }
        return members;
    }

    size_t treeSize(int table) const {
        return std::accumulate(owned_[table].begin(), owned_[table].end(), size_t{1},
                               [&](size_t sum, int child) { return sum + treeSize(child); });
    }

private:
    const TableStatistics& statistics(int table) const { return scenario_.statistics.tables[table]; }
    double fanOut(int table, const ForeignKey& key) const {
        return statistics(table).rows / std::max(1.0, statistics(key.table).rows);
    }
    int rootOf(int table) const { return owners_[table] ? rootOf(owners_[table]->table) : table; }

    double fullest(int table, const ForeignKey& key) const {
        double rows = statistics(table).rows;
        for (const int column : key.columns)
            rows *= statistics(table).columns[column].topShare;
        return std::max({rows, fanOut(table, key), 1.0});
    }

    const Scenario& scenario_;
    const Schema& schema_;
    std::vector<const ForeignKey*> owners_;
    std::vector<std::vector<int>> owned_;
};

/// For each table, the first table of its connected group.
std::vector<int> connectedGroups(const Schema& schema) {
    std::vector<int> groups(schema.tables.size());
    std::iota(groups.begin(), groups.end(), 0);
    const auto firstOf = [&](int table) {
        while (groups[table] != table) {
            groups[table] = groups[groups[table]];
            table = groups[table];
        }
        return table;
    };
    for (int table = 0; table < std::ssize(groups); ++table) {
        for (const ForeignKey& key : schema.tables[table].foreignKeys) {
            const auto [kept, merged] = std::minmax({firstOf(table), firstOf(key.table)});
            groups[merged] = kept;
        }
    }
    for (int table = 0; table < std::ssize(groups); ++table)
        groups[table] = firstOf(table);
    return groups;
}

void append(std::vector<Member>& members, const std::vector<Member>& more) {
    members.insert(members.end(), more.begin(), more.end());
}

/// Lee et al.: tables that are related at all share one HTable. Children follow their owners as rows.
Design singleDesign(const Scenario& scenario) {
    const Schema& schema = *scenario.schema;
    const Ownership ownership(scenario);
    const std::vector<int> groups = connectedGroups(schema);
    std::map<int, std::vector<int>> roots;
    for (int table = 0; table < std::ssize(groups); ++table) {
        if (ownership.isRoot(table))
            roots[groups[table]].push_back(table);
    }
    Design design;
    for (auto& [group, tables] : roots) {
        std::ranges::stable_sort(tables, std::greater{}, [&](int table) { return ownership.treeSize(table); });
        HTable htable = mirrorHTable(schema, design, tables.front());
        std::vector<Member>& members = htable.families.front().members;
        append(members, ownership.membersOf(tables.front(), 0));
        for (const int table : std::span(tables).subspan(1))
            members.push_back({.table = schema.tables[table].name,
                               .kind = MemberKind::Rows,
                               .via = Path{},
                               .members = ownership.membersOf(table, 0)});
        design.htables.push_back(std::move(htable));
    }
    return design;
}

/// Adds a view for each access that reads far more than it keeps. Returns whether it added anything.
bool addViews(Design& design, const Scenario& scenario, const BoundStatement& statement, const ReadPlan& plan) {
    constexpr double wasteful = 4;
    bool grew = false;
    for (const Access& access : plan.accesses) {
        const bool wastes =
            access.cost.rowsScanned > wasteful * std::max(1.0, std::min(access.feeds.front().rows, plan.rows));
        if (access.kind != AccessKind::FullScan && !(access.kind == AccessKind::RangeScan && wastes))
            continue;
        if (auto view = viewFor(scenario, design, statement, access.feeds.front().use))
            grew |= addView(design, std::move(*view));
    }
    return grew;
}

/// Serrano et al.: merge one-to-one and one-to-many, recurse, key by the owners' keys, and add a view for each access
/// pattern that those keys do not serve.
Design mergeDesign(const std::shared_ptr<const Scenario>& scenario) {
    const Schema& schema = *scenario->schema;
    const Ownership ownership(*scenario);
    Design design;
    for (int table = 0; table < std::ssize(schema.tables); ++table) {
        if (ownership.isRoot(table)) {
            design.htables.push_back(mirrorHTable(schema, design, table));
            append(design.htables.back().families.front().members, ownership.membersOf(table, mostNestedChildren));
        }
    }
    // Keeping a view right can need a lookup, and so a view, of its own.
    constexpr int mostRounds = 4;
    bool grew = true;
    for (int round = 0; grew && round < mostRounds; ++round) {
        grew = false;
        for (const Plan& plan : analyse(scenario, design).plans) {
            if (!plan.error.empty())
                continue;
            grew |= addViews(design, *scenario, plan.write ? *plan.write->statement : *plan.statement, plan.read);
            for (const Lookup& lookup : plan.write ? std::span(plan.write->lookups) : std::span<const Lookup>())
                grew |= addViews(design, *scenario, *lookup.query, lookup.plan);
        }
    }
    // An insert must find out whether its primary key is taken, which is an access pattern too.
    std::set<int> unclaimed;
    for (const Plan& plan : analyse(scenario, design).plans) {
        const int table = plan.write ? plan.statement->write->table : -1;
        if (plan.write && std::ranges::count(plan.write->unguardedKeys, schema.tables[table].primaryKey) > 0 &&
            unclaimed.insert(table).second)
            design.htables.push_back(indexHTable(schema, design, table, {}, {}));
    }
    return design;
}

} // namespace

Design mirrorDesign(const Schema& schema) {
    Design design{.name = std::string(nameOf(Strategy::Mirror))};
    for (int table = 0; table < std::ssize(schema.tables); ++table)
        design.htables.push_back(mirrorHTable(schema, design, table));
    return design;
}

Design designBy(Strategy strategy, const std::shared_ptr<const Scenario>& scenario) {
    if (strategy == Strategy::Mirror)
        return mirrorDesign(*scenario->schema);
    Design design = strategy == Strategy::Single ? singleDesign(*scenario) : mergeDesign(scenario);
    design.name = nameOf(strategy);
    return design;
}

} // namespace rowsmith
