#pragma once

#include "engine/run/backend.h"

#include <algorithm>

// What a backend counted for one request, in the terms that the hardware profile prices.

namespace rowsmith {

inline Cost scanCost(const lsm::Scan& scan, const lsm::Counters& counters) {
    Cost cost = costOf(counters);
    cost.scanners = std::max(1.0, cost.regions);
    cost.rowsReversed = scan.reversed ? cost.rowsScanned : 0;
    return cost;
}

/// An increment and a conditional put read first.
inline Cost writeCost(const lsm::Counters& counters, size_t rows, bool readsFirst) {
    const Cost counted = costOf(counters);
    return {.rpcs = counted.rpcs,
            .regions = counted.regions,
            .seeks = readsFirst ? 1.0 : 0,
            .writeBatches = counted.rpcs,
            .rowsWritten = static_cast<double>(rows),
            .bytesWritten = counted.bytesWritten};
}

} // namespace rowsmith
