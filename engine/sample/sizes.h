#pragma once

#include "model/statistics.h"

#include <cstdint>
#include <vector>

namespace rowsmith {

/// How many rows each table gets in a sample of about `total` rows: all of them if they fit.
///
/// Tables shrink by one factor, which keeps fan-outs. Lookup tables stay whole, and other small tables keep as many
/// rows as can still have ten children each. A table that has rows keeps at least one. A row of many KiB counts as
/// several, so that the total also bounds the memory.
std::vector<double> sampleSizes(const Schema& schema, const Statistics& statistics, int64_t total);

} // namespace rowsmith
