#pragma once

#include "engine/sample/sample.h"
#include "rules/plan/analysis.h"

#include <memory>
#include <string>
#include <vector>

namespace rowsmith {

/// Where the workload's requests go in one HTable, as time passes.
struct Heat {
    static constexpr int moments = 24;

    struct Region {
        std::string startRow;
        int server = 0;
        /// For each moment, rows a second at the workload's rates.
        std::vector<double> reads = std::vector<double>(moments);
        std::vector<double> writes = std::vector<double>(moments);
    };

    std::vector<Region> regions; ///< In key order.
};

/// Whether any statement that can run reads or writes it.
bool isInWorkload(const Analysis& analysis, int htable);

/// Stores the sample afresh, with the HTable cut into regions as it would be in production, and plays the statements
/// that touch it with changing parameters. What each region served is counted, and weighted by the statement's rate.
Heat replayWorkload(const Analysis& analysis, int htable, std::shared_ptr<const Sample> sample, uint64_t seed,
                    const Progress& progress = {});

} // namespace rowsmith
