#include "rules/plan/load.h"

#include <algorithm>

namespace rowsmith {
namespace {

class Spread {
public:
    Spread(const Analysis& analysis, const Upkeep& upkeep, bool newRows)
        : analysis_(analysis), htable_(analysis.layout.htables[upkeep.node.htable]),
          key_(analysis.layout.node(upkeep.node).key), written_(newRows ? upkeep.node.node : -1) {}

    /// The share of the writes that the busiest of this many regions takes.
    double hottest(double regions) const {
        if (key_.salt.buckets == 0)
            return from(0, regions);
        double sameSalt = key_.salt.random ? 0 : 1;
        for (const KeyField& field : std::span(key_.fields).first(key_.salt.parts))
            sameSalt *= field.isConstant() ? 1 : topShare(field);
        const double share = std::max(sameSalt, 1.0 / key_.salt.buckets);
        return std::max(1 / regions, share * from(0, regions * share));
    }

private:
    const ColumnStatistics& statistics(const KeyField& field) const {
        return analysis_.scenario->statistics.tables[htable_.nodes[field.node].table].columns[field.column];
    }

    double topShare(const KeyField& field) const {
        // Each new row brings a new value, however few rows there are today.
        if (field.node == written_ && statistics(field).rising)
            return 0;
        return std::max(statistics(field).topShare, 1 / std::max(1.0, statistics(field).distinct));
    }

    double from(size_t index, double regions) const {
        if (index == key_.fields.size() || regions <= 1)
            return 1;
        const KeyField& field = key_.fields[index];
        if (field.isConstant())
            return from(index + 1, regions);
        const bool scatters = field.codec.encoding == Encoding::Hash || field.codec.encoding == Encoding::Reversed;
        if (field.node == written_ && statistics(field).rising && !scatters)
            return 1;
        return std::max(1 / regions, topShare(field) * from(index + 1, regions * topShare(field)));
    }

    const Analysis& analysis_;
    const HTableLayout& htable_;
    const RowKeyLayout& key_;
    int written_;
};

void addReads(ClusterLoad& load, const ReadPlan& plan, double rate) {
    for (const Access& access : plan.accesses) {
        if (!access.readsHTable())
            continue;
        load.htables[access.htable].reads += rate * access.probes;
        load.htables[access.htable].busyMs += rate * access.cost.ms;
    }
}

} // namespace

ClusterLoad estimateLoad(const Analysis& analysis) {
    const double servers = analysis.scenario->hardware.servers;
    ClusterLoad load{std::vector<HTableLoad>(analysis.sizes.size())};
    double unevenMs = 0;
    for (size_t i = 0; i < analysis.plans.size(); ++i) {
        const Plan& plan = analysis.plans[i];
        const double rate = analysis.scenario->workload->statements[i].rate;
        addReads(load, plan.read, rate);
        if (!plan.write)
            continue;
        for (const Lookup& lookup : plan.write->lookups)
            addReads(load, lookup.plan, rate * lookup.runs);
        for (const Upkeep& upkeep : plan.write->upkeep) {
            HTableLoad& htable = load.htables[upkeep.node.htable];
            const bool inserts = plan.write->effects[upkeep.effect].kind == StatementKind::Insert &&
                                 analysis.layout.node(upkeep.node).hasOwnRows();
            // A busy table gets split by hand at least once a server, so what matters is whether that would help.
            const double hottest = Spread(analysis, upkeep, inserts)
                                       .hottest(std::max(analysis.sizes[upkeep.node.htable].regions, servers));
            const double writes = rate * upkeep.cost.rowsWritten;
            htable.writes += writes;
            htable.hottestWriteShare += writes * hottest;
            htable.newRows += inserts ? writes : 0;
            htable.hottestInsertShare += inserts ? writes * hottest : 0;
            htable.busyMs += rate * upkeep.cost.ms;
            unevenMs = std::max(unevenMs, rate * upkeep.cost.ms * (hottest - 1 / servers));
        }
    }
    for (size_t i = 0; i < load.htables.size(); ++i) {
        HTableLoad& htable = load.htables[i];
        htable.hottestWriteShare = htable.writes > 0 ? htable.hottestWriteShare / htable.writes : 0;
        htable.hottestInsertShare = htable.newRows > 0 ? htable.hottestInsertShare / htable.newRows : 0;
        load.meanServerBusy += htable.busyMs / 1000 / servers;
        load.regionsPerServer += analysis.sizes[i].regions / servers;
    }
    load.busiestServerBusy = load.meanServerBusy + unevenMs / 1000;
    return load;
}

} // namespace rowsmith
