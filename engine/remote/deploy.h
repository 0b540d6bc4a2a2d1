#pragma once

#include "engine/move/source_rows.h"
#include "engine/remote/address.h"
#include "rules/plan/analysis.h"

#include <string>
#include <vector>

namespace rowsmith {

struct DeployOptions {
    RowChoice rows;
    bool tablesOnly = false;          ///< Create the tables and load nothing.
    std::vector<std::string> replace; ///< Existing tables that may be dropped and made again.
};

struct DeployedTable {
    enum class Action { Created, Replaced, Finished, Kept };

    std::string name;
    Action action = Action::Created; ///< Finished and Kept are for a table that an earlier run made.
    int regions = 1;
    int64_t rows = 0;
    int64_t cells = 0;
};

template <>
struct EnumNames<DeployedTable::Action> {
    static constexpr std::array values{"created", "replaced", "finished", "kept"};
};

struct Deployment {
    std::vector<DeployedTable> tables; ///< One for each HTable.
    std::string origin;                ///< SourceRows::origin; empty if nothing was loaded.
    int64_t sourceRows = 0;
    std::vector<std::string> notes;
};

/// Tables that stand in a deployment's way. Nothing was changed.
class TablesInTheWay : public InputError {
public:
    TablesInTheWay(const std::string& message, std::vector<std::string> names)
        : InputError(message), tables(std::move(names)) {}

    std::vector<std::string> tables; ///< For DeployOptions::replace, if the user agrees.
};

/// Creates the design's tables and fills them. The design, the data and the cluster's tables are all checked before
/// anything is changed. Of the tables that exist it touches only those named in `replace`, and those that an earlier
/// run with the same design and data left unfinished. Throws BlockedByErrors, TablesInTheWay, another InputError,
/// ClusterError or Cancelled.
Deployment deploy(const Project& project, const Analysis& analysis, const ClusterAddress& address,
                  const DeployOptions& options, const Progress& progress = {});

} // namespace rowsmith
