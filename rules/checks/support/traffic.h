#pragma once

#include "rules/plan/analysis.h"
#include "rules/plan/load.h"

#include <vector>

// The plans turned inside out: for each HTable and each table, what the workload does to it. Rates are for a second,
// and times are milliseconds of work in each second.

namespace rowsmith {

struct Reading {
    int statement = 0;
    const BoundStatement* query = nullptr; ///< The statement's own, or that of one of its lookups.
    const ReadPlan* plan = nullptr;
    const Access* access = nullptr;
    double rate = 0;
    bool lookup = false;

    double ms() const { return rate * access->cost.ms; }
    NodeRef node() const { return {access->htable, access->feeds.front().node}; }
};

struct Writing {
    int statement = 0;
    const Effect* effect = nullptr;
    const Upkeep* upkeep = nullptr;
    double rate = 0;
};

struct HTableTraffic {
    std::vector<Reading> reads;
    std::vector<Writing> writes;
    double ms = 0;
    double writingMs = 0; ///< The part of `ms` that is writes.

    bool any() const { return !reads.empty() || !writes.empty(); }
};

struct TableTraffic {
    std::vector<int> statements;
    double inserts = 0; ///< Rows.
    double deletes = 0;
};

struct StatementTraffic {
    std::vector<Reading> reads;
    std::vector<int> tables;
    double ms = 0;
};

/// It points into the analysis.
struct Traffic {
    std::vector<HTableTraffic> htables;
    std::vector<TableTraffic> tables;
    std::vector<StatementTraffic> statements;
    ClusterLoad load;
    double ms = 0;

    double share(double partMs) const;
};

Traffic trafficOf(const Analysis& analysis);

/// The reads of one statement that can run.
std::vector<Reading> readingsOf(const Analysis& analysis, int statement);

/// The families that the access opens, in order.
std::vector<int> familiesRead(const Layout& layout, const Access& access);

} // namespace rowsmith
