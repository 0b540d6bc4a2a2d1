#pragma once

#include "model/project.h"

#include <filesystem>

namespace rowsmith {

/// The project on a newer version of its source. Positions, the workload, designs and declared sizes stay, and so do
/// renames, tables, columns and foreign keys made by hand. `newRows` is empty to keep the rows that it has.
Project withNewSource(Project project, Schema source, const std::filesystem::path& newRows = {});

} // namespace rowsmith
