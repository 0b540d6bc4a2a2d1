#pragma once

#include "engine/sample/sample.h"

#include <vector>

namespace rowsmith {

/// All of the source's rows if they are within `options.rows`, and else about that many of them.
///
/// A row is taken with every row that it refers to, and a parent with its children, so that foreign keys stay whole
/// and fan-outs stay as they are. Each table is read once, and memory follows the sample's size, not the source's.
std::vector<std::vector<Row>> thinRows(const Schema& schema, const RowSource& source, const SampleOptions& options,
                                       const Progress& progress = {});

} // namespace rowsmith
