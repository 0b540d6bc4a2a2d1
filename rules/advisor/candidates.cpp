#include "rules/advisor/candidates.h"

#include "model/index_list.h"
#include "rules/advisor/shapes.h"
#include "rules/checks/support/reshape.h"
#include "rules/patterns/edits.h"
#include "rules/patterns/outside_edits.h"
#include "rules/patterns/strategies.h"
#include "rules/plan/load.h"

namespace rowsmith {
namespace {

/// What the hotspot rule calls hot, less a margin.
constexpr double hotShare = 0.45;
constexpr double busyWrites = 900;

class Finder {
public:
    Finder(const std::shared_ptr<const Scenario>& scenario, const Design& start, const Progress& progress)
        : scenario_(scenario), schema_(*scenario->schema), start_(start), progress_(progress),
          byRoot_(schema_.tables.size()) {}

    Candidates find() {
        for (const HTable& htable : start_.htables) {
            if (htable.pinned) {
                found_.pinned.push_back(static_cast<int>(found_.htables.size()));
                found_.htables.push_back(htable);
            }
        }
        for (int table = 0; table < std::ssize(schema_.tables); ++table)
            found_.bases.push_back(isLeftBehind(table) ? -1 : add(mirrorHTable(schema_, {}, table)));
        if (found_.pinned.empty() && start_.omitted.empty() && start_.relational.empty()) {
            for (const Strategy strategy : {Strategy::Single, Strategy::Merge}) {
                std::vector<int>& seed = found_.seeds.emplace_back();
                for (HTable& htable : designBy(strategy, scenario_).htables)
                    seed.push_back(add(std::move(htable)));
                std::ranges::sort(seed);
            }
        }
        for (const int table : scenario_->hints.inserted) {
            if (givesKeys(*scenario_, table) && !isLeftBehind(table))
                add(indexHTable(schema_, {}, table, {}, {}));
        }
        ShapeMaker shapes(*scenario_);
        for (size_t i = 0; i < scenario_->statements.size(); ++i) {
            if (const auto& statement = scenario_->statements[i].bound)
                shapes.serve(*statement, scenario_->workload->statements[i].rate);
        }
        addAll(shapes.take());
        // Keeping those right takes reads of its own, which need HTables too.
        surveyWrites([&](const Plan& plan, double) {
            shapes.serve(*plan.write->statement, 0);
            for (const Lookup& lookup : plan.write->lookups)
                shapes.serve(*lookup.query, 0);
        });
        addAll(shapes.take());
        coolHotspots();
        return std::move(found_);
    }

private:
    bool staysInSql(const std::string& table) const {
        return std::ranges::any_of(start_.relational, [&](const std::string& each) { return sameName(each, table); });
    }

    /// Other programs may go on writing such a table, and a copy would not follow.
    bool copiesFromSql(const std::vector<Member>& members) const {
        return std::ranges::any_of(
            members, [&](const Member& each) { return staysInSql(each.table) || copiesFromSql(each.members); });
    }

    bool isLeftBehind(int table) const {
        return staysInSql(schema_.tables[table].name) || std::ranges::any_of(start_.omitted, [&](const Omission& each) {
                   return each.column.empty() && sameName(each.table, schema_.tables[table].name);
               });
    }

    int add(HTable htable) {
        htable.name.clear();
        htable.note.clear();
        // Some other HTable holds each table whole, and a home would count as that.
        htable.keepUnmatched = false;
        std::vector<int>& siblings = byRoot_[schema_.findTable(htable.root).value()];
        const auto twin = std::ranges::find_if(siblings, [&](int other) { return found_.htables[other] == htable; });
        if (twin != siblings.end())
            return *twin;
        siblings.push_back(static_cast<int>(found_.htables.size()));
        found_.htables.push_back(std::move(htable));
        return siblings.back();
    }

    void addAll(std::vector<HTable> htables) {
        for (HTable& htable : htables) {
            if (!isLeftBehind(schema_.findTable(htable.root).value()) &&
                std::ranges::none_of(htable.families, [&](const Family& each) { return copiesFromSql(each.members); }))
                add(std::move(htable));
        }
    }

    /// Plans each write on all the candidates at once, which shows all that any of them needs.
    void surveyWrites(const std::function<void(const Plan&, double rate)>& visit) const {
        const Analysis all = analyseStorage(scenario_, withHTables(start_, found_.htables));
        for (size_t i = 0; i < scenario_->statements.size(); ++i) {
            progress_.check();
            const PreparedStatement& statement = scenario_->statements[i];
            if (const Plan plan = statement.bound && statement.bound->write ? planStatement(all, statement) : Plan{};
                plan.write)
                visit(plan, scenario_->workload->statements[i].rate);
        }
    }

    /// Salts each candidate whose writes would go to one region: by its first part if that is enough, as reads that
    /// know it then still go to one bucket.
    void coolHotspots() {
        for (const int parts : {1, 0}) {
            Analysis all = analyseStorage(scenario_, withHTables(start_, found_.htables));
            for (const PreparedStatement& statement : scenario_->statements)
                all.plans.push_back(statement.bound && statement.bound->write ? planStatement(all, statement) : Plan{});
            const ClusterLoad load = estimateLoad(all);
            for (size_t i = found_.pinned.size(); i < found_.htables.size(); ++i) {
                const HTableLoad& traffic = load.htables[i];
                const bool hot =
                    traffic.hottestInsertShare >= hotShare ||
                    (traffic.hottestWriteShare >= hotShare && traffic.writes * traffic.hottestWriteShare >= busyWrites);
                if (hot && scenario_->hardware.servers > 2)
                    found_.htables[i].key.salt = {spreadingBuckets(all), parts};
            }
        }
    }

    const std::shared_ptr<const Scenario>& scenario_;
    const Schema& schema_;
    const Design& start_;
    const Progress& progress_;
    Candidates found_;
    std::vector<std::vector<int>> byRoot_;
};

} // namespace

Candidates findCandidates(const std::shared_ptr<const Scenario>& scenario, const Design& start,
                          const Progress& progress) {
    return Finder(scenario, start, progress).find();
}

bool givesKeys(const Scenario& scenario, int table) {
    const std::vector<int>& key = scenario.schema->tables[table].primaryKey;
    if (key.empty() || !scenario.hints.inserted.contains(table))
        return false;
    return std::ranges::any_of(scenario.statements, [&](const PreparedStatement& each) {
        return each.bound && each.bound->kind == StatementKind::Insert && each.bound->write->table == table &&
               !containsAny(key, generatedColumns(*scenario.schema, *each.bound));
    });
}

std::string nameFor(const Schema& schema, const Design& design, const HTable& candidate) {
    const Table& table = schema.tables[schema.findTable(candidate.root).value()];
    const std::vector<std::string> identity = table.columnNames(table.identity());
    const std::vector<KeyPart>& parts = candidate.key.parts;
    std::string name = table.name;
    // The first part that sets it apart from the table's own order, and further ones until the name is free.
    size_t next = std::ranges::mismatch(parts, identity, {}, &KeyPart::column).in1 - parts.begin();
    for (const char* joint = "_by_"; next < parts.size(); joint = "_") {
        const std::string& column = parts[next++].column;
        name += joint + column.substr(column.find('.') + 1);
        if (freeHTableName(design, name) == freeHTableName({}, name))
            break;
    }
    const std::vector<Member>& members = candidate.families.front().members;
    if (members.size() > 1 && freeHTableName(design, name) != freeHTableName({}, name))
        name += "_with_" + members[1].table;
    return freeHTableName(design, name);
}

} // namespace rowsmith
