#pragma once

#include "model/import/import.h"
#include "model/import/rows/row_loader.h"

#include <filesystem>

namespace rowsmith {

bool isCsvName(const std::filesystem::path& file);

/// Reads ImportOptions::data: a CSV file named after its table, or a folder of them. Throws InputError for a record
/// or a value that could be read in two ways, and if no file is named after a table.
void readCsvRows(const ImportOptions& options, RowLoader& loader, const Progress& progress);

} // namespace rowsmith
