#pragma once

#include "engine/sample/sample.h"

#include <vector>

namespace rowsmith {

/// Invents each table's rows. They follow the statistics of the schema shrunk to sampleSizes.
std::vector<std::vector<Row>> generateRows(const Schema& schema, const SampleOptions& options,
                                           const Progress& progress = {});

} // namespace rowsmith
