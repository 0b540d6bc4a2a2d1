#pragma once

#include "model/import/import.h"
#include "model/import/rows/row_loader.h"

namespace rowsmith {

/// Reads ImportOptions::data into ImportOptions::rowFile, for a schema that is known already. Notes are added to
/// Schema::skipped. Throws InputError if the data holds no rows for the schema's tables.
void importData(Schema& schema, const ImportOptions& options, RowLoader::Fit fit, const Progress& progress);

} // namespace rowsmith
