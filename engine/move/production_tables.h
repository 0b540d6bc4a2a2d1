#pragma once

#include "engine/lsm/descriptor.h"
#include "engine/move/source_rows.h"
#include "rules/plan/analysis.h"

#include <string>
#include <vector>

namespace rowsmith {

/// The tables to create on a cluster, split for the declared size: one for each HTable in the design's order, and then
/// the sequence table if the design needs it. Split points come from `rows`; where those are far fewer than the
/// declared size, a key that leads with an integer is cut over its declared range instead.
std::vector<lsm::TableDescriptor> productionTables(const Analysis& analysis, const RowSource& rows,
                                                   const Progress& progress = {});

/// The same for work that moves no data. It opens rows only if some table needs them for its split points.
std::vector<lsm::TableDescriptor> productionTables(const Project& project, const Analysis& analysis,
                                                   const RowChoice& choice, const Progress& progress = {});

/// Throws InputError if HBase would refuse to create the table.
void requireLegal(const lsm::TableDescriptor& table);

struct TableName {
    std::string space; ///< "default" if the name has none.
    std::string table;
};

TableName splitTableName(std::string_view name);

/// Those that must be created: each once, and not "default".
std::vector<std::string> namespacesOf(const std::vector<lsm::TableDescriptor>& tables);

} // namespace rowsmith
