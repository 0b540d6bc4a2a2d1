#pragma once

#include "engine/move/source_rows.h"
#include "engine/remote/address.h"
#include "engine/remote/indexing.h"
#include "rules/plan/analysis.h"

#include <string>
#include <vector>

namespace rowsmith {

struct DeployOptions {
    RowChoice rows;
    bool tablesOnly = false;          ///< Create the tables and load nothing.
    std::vector<std::string> replace; ///< Existing tables and search indexes that may be dropped and made again.
    OutsideAddresses outside;         ///< A design with search indexes needs Solr's, unless it loads nothing.
};

struct DeployedTable {
    using Action = DeployAction;

    std::string name;
    Action action = Action::Created;
    int regions = 1;
    int64_t rows = 0;
    int64_t cells = 0;
};

struct Deployment {
    std::vector<DeployedTable> tables; ///< One for each HTable.
    std::string origin;                ///< SourceRows::origin; empty if nothing was loaded.
    int64_t sourceRows = 0;
    std::vector<std::string> notes;
    std::vector<FilledIndex> searchIndexes;
};

/// Creates the design's tables and search indexes, and fills them. The design, the data and the cluster's tables are
/// all checked before anything is changed. Of the tables that exist it touches only those named in `replace`, and those
/// that an earlier run with the same design and data left unfinished. Throws BlockedByErrors, TablesInTheWay, another
/// InputError, ClusterError or Cancelled.
Deployment deploy(const Project& project, const Analysis& analysis, const ClusterAddress& address,
                  const DeployOptions& options, const Progress& progress = {});

} // namespace rowsmith
