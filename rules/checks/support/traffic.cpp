#include "rules/checks/support/traffic.h"

#include <algorithm>

namespace rowsmith {
namespace {

void sortUnique(std::vector<int>& values) {
    std::ranges::sort(values);
    values.erase(std::ranges::unique(values).begin(), values.end());
}

std::vector<int> tablesTouched(const Plan& plan) {
    std::vector<int> tables;
    for (const TableUse& use : plan.statement->uses)
        tables.push_back(use.table);
    if (plan.statement->write)
        tables.push_back(plan.statement->write->table);
    if (plan.write) {
        for (const Effect& effect : plan.write->effects)
            tables.push_back(effect.table);
        for (const Lookup& lookup : plan.write->lookups)
            tables.push_back(lookup.table);
    }
    sortUnique(tables);
    return tables;
}

void addWrites(Traffic& traffic, int statement, const WritePlan& write, double rate) {
    for (const Effect& effect : write.effects) {
        if (effect.kind == StatementKind::Insert)
            traffic.tables[effect.table].inserts += rate * effect.rows;
        if (effect.kind == StatementKind::Delete)
            traffic.tables[effect.table].deletes += rate * effect.rows;
    }
    for (const Upkeep& upkeep : write.upkeep) {
        HTableTraffic& htable = traffic.htables[upkeep.node.htable];
        htable.writes.push_back({statement, &write.effects[upkeep.effect], &upkeep, rate});
        htable.ms += rate * upkeep.cost.ms;
        htable.writingMs += rate * upkeep.cost.ms;
    }
}

} // namespace

double Traffic::share(double partMs) const {
    return ms > 0 ? std::clamp(partMs / ms, 0.0, 1.0) : 0;
}

std::vector<Reading> readingsOf(const Analysis& analysis, int statement) {
    const Plan& plan = analysis.plans[statement];
    const double rate = analysis.scenario->workload->statements[statement].rate;
    const BoundStatement* query =
        plan.write && plan.write->statement ? plan.write->statement.get() : plan.statement.get();
    std::vector<Reading> reads;
    reads.reserve(plan.read.accesses.size());
    for (const Access& access : plan.read.accesses)
        reads.push_back({statement, query, &plan.read, &access, rate});
    if (plan.write) {
        for (const Lookup& lookup : plan.write->lookups) {
            for (const Access& access : lookup.plan.accesses)
                reads.push_back({statement, lookup.query.get(), &lookup.plan, &access, rate * lookup.runs, true});
        }
    }
    std::erase_if(reads, [](const Reading& reading) { return !reading.access->readsHTable(); });
    return reads;
}

Traffic trafficOf(const Analysis& analysis) {
    Traffic traffic{.load = estimateLoad(analysis)};
    traffic.htables.resize(analysis.layout.htables.size());
    traffic.tables.resize(analysis.schema().tables.size());
    traffic.statements.resize(analysis.plans.size());
    for (int i = 0; i < std::ssize(analysis.plans); ++i) {
        const Plan& plan = analysis.plans[i];
        if (!plan.statement)
            continue;
        const double rate = analysis.scenario->workload->statements[i].rate;
        StatementTraffic& statement = traffic.statements[i];
        statement = {readingsOf(analysis, i), tablesTouched(plan), rate * plan.cost.ms};
        traffic.ms += statement.ms;
        for (const int table : statement.tables)
            traffic.tables[table].statements.push_back(i);
        for (const Reading& reading : statement.reads) {
            traffic.htables[reading.access->htable].reads.push_back(reading);
            traffic.htables[reading.access->htable].ms += reading.ms();
        }
        if (plan.write)
            addWrites(traffic, i, *plan.write, rate);
    }
    return traffic;
}

std::vector<int> familiesRead(const Layout& layout, const Access& access) {
    std::vector<int> families;
    families.reserve(access.cells.size());
    for (const CellRef cell : access.cells)
        families.push_back(layout.node({access.htable, cell.node}).cells[cell.cell].family);
    sortUnique(families);
    return families;
}

} // namespace rowsmith
