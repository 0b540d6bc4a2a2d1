#pragma once

#include "model/schema.h"
#include "model/workload.h"

#include <filesystem>
#include <string>
#include <string_view>

namespace rowsmith {

/// Reads SQL statements, each after optional `-- name: x`, `-- rate: 5/s` and `-- transaction: t` lines. Those with
/// no name are q1, q2 and so on. The SQL itself is not checked. Throws InputError, naming the line.
Workload readQueryFile(const std::filesystem::path& file, Dialect dialect = Dialect::Generic);
Workload readQueryText(std::string_view text, Dialect dialect = Dialect::Generic,
                       const std::string& place = "The queries");

} // namespace rowsmith
