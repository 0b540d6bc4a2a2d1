#pragma once

#include "model/schema.h"

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace rowsmith {

/// Sets Table::rows from lines that hold a table's name and its row count, perhaps under a header and beside further
/// columns. Gives the lines that name no table of the schema. Throws InputError, and changes nothing, if a count
/// cannot be read or no line names a table.
std::vector<Skipped> readRowsFile(const std::filesystem::path& file, Schema& schema);
std::vector<Skipped> readRowsText(std::string_view text, Schema& schema, const std::string& place = "The row counts");

} // namespace rowsmith
