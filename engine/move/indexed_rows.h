#pragma once

#include "engine/run/backend.h"
#include "model/progress.h"
#include "model/row_source.h"
#include "rules/plan/analysis.h"

#include <memory>

namespace rowsmith {

/// The rows of a search index's table as they are stored now, in `store` or, for a table that stays in SQL, in
/// `database`. Only their identities and the indexed columns are filled, they can only be read in turn, and their count
/// is an estimate. Memory is bounded unless no HTable has all of these columns for every row. The arguments must
/// outlive the result.
std::unique_ptr<RowSource> indexedRows(const Analysis& analysis, const SearchIndexLayout& index, Backend* store,
                                       RelationalBackend* database, const Progress& progress);

} // namespace rowsmith
