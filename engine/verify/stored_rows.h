#pragma once

#include "engine/verify/verify.h"

#include <optional>

namespace rowsmith {

/// Decodes every HTable, and names the source rows and values that do not come back.
std::vector<Difference> rebuildRows(const Analysis& analysis, const Sample& sample, Backend& backend,
                                    const Progress& progress);

/// Whether the HTable holds exactly the cells that loading these rows would give.
std::optional<Difference> compareCells(const Layout& layout, int htable, const RowSource& rows, Backend& backend,
                                       const Progress& progress);

} // namespace rowsmith
