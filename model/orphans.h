#pragma once

#include "model/progress.h"
#include "model/row_file.h"

namespace rowsmith {

/// Whether no row of the parent has these values of the key. Values with a NULL refer to no row, and need none.
bool refersToNothing(const RowFile& rows, const Schema& schema, const ForeignKey& key, Row values);

/// How many rows of `table` refer to nothing by this key of it, which must have columns.
int64_t countOrphans(const RowFile& rows, const Schema& schema, int table, const ForeignKey& key,
                     const Progress& progress);

} // namespace rowsmith
