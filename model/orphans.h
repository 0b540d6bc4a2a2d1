#pragma once

#include "model/row_file.h"

namespace rowsmith {

/// Whether no row of the parent has these values of the key. Values with a NULL refer to no row, and need none.
bool refersToNothing(const RowFile& rows, const Schema& schema, const ForeignKey& key, Row values);

} // namespace rowsmith
