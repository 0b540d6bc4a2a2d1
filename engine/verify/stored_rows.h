#pragma once

#include "engine/verify/verify.h"

#include <optional>

namespace rowsmith {

/// Reads every HTable, relational table and search index, and names the source rows and values that do not come back.
std::vector<Difference> rebuildRows(const Analysis& analysis, const Sample& sample, Backend& backend,
                                    const Progress& progress);

/// Whether the HTable holds exactly the cells that loading these rows would give.
std::optional<Difference> compareCells(const Layout& layout, int htable, const RowSource& rows, Backend& backend,
                                       const Progress& progress);

/// Whether the search index has a document for each of its table's rows, and no other.
std::optional<Difference> compareDocuments(const Layout& layout, int searchIndex, const RowSource& rows,
                                           SearchBackend& search, const Progress& progress);

/// Whether the SQL database holds exactly the sample's rows of the table.
std::vector<Difference> compareRelational(const Layout& layout, int table, const Sample& sample, Backend& backend,
                                          const Progress& progress);

} // namespace rowsmith
