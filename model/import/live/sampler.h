#pragma once

#include "model/import/live/catalog.h"
#include "model/progress.h"
#include "model/schema.h"

#include <vector>

namespace rowsmith::live {

/// About `count` rows over all tables, and then every row that those refer to. Small tables are taken whole, and a
/// child table is taken for the parents that were drawn, so that a parent has as many children as in the source.
std::vector<std::vector<TextRow>> drawSample(const Connection& connection, const Schema& schema, const Catalog& catalog,
                                             int64_t count, const Progress& progress);

} // namespace rowsmith::live
