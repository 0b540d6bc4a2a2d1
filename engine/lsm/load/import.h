#pragma once

#include "engine/lsm/region/table_data.h"

#include <filesystem>

namespace rowsmith::lsm {

/// Adds the HFiles `source`/FAMILY/FILE to a table. Each is checked first; one that spans regions is cut.
void importHFiles(TableData& table, const std::filesystem::path& source);

} // namespace rowsmith::lsm
