#pragma once

#include "rules/plan/analysis.h"

#include <vector>

namespace rowsmith {

/// With more, flushes are small and compactions many.
inline constexpr double mostRegionsPerServer = 200;

/// The workload's traffic on one HTable, each second.
struct HTableLoad {
    double reads = 0;   ///< Gets and scans.
    double writes = 0;  ///< Rows written.
    double newRows = 0; ///< Those of `writes` that make a new row key.
    double busyMs = 0;  ///< Server time.
    /// The share of `newRows` that the busiest region takes: 1 under a rising key, however many regions there are.
    double hottestInsertShare = 0;
    double hottestWriteShare = 0; ///< The same for all of `writes`, skew included.
};

struct ClusterLoad {
    std::vector<HTableLoad> htables;
    double meanServerBusy = 0;    ///< Cores kept busy on the average server.
    double busiestServerBusy = 0; ///< And on one that holds the hottest regions.
    double regionsPerServer = 0;
};

ClusterLoad estimateLoad(const Analysis& analysis);

} // namespace rowsmith
