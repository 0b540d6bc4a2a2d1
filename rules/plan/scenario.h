#pragma once

#include "model/layout/layout.h"
#include "model/project.h"
#include "model/statistics.h"
#include "rules/query/bound_statement.h"

#include <memory>
#include <string>
#include <vector>

namespace rowsmith {

/// A statement of the workload, bound or else refused.
struct PreparedStatement {
    std::shared_ptr<const BoundStatement> bound;
    std::string error;
};

/// All that planning needs and that no edit of a design changes.
struct Scenario {
    Shared<Schema> schema;
    Shared<Workload> workload;
    HardwareProfile hardware;
    Statistics statistics;
    std::vector<PreparedStatement> statements; ///< One for each of the workload's.
    LayoutHints hints;
    double missShare = 0; ///< The share of a large HTable's blocks that are not in the cache.
    /// For each table, in order, those with a foreign key to it that acts on a delete or an update.
    std::vector<std::vector<int>> cascadesTo;
};

/// Gives back `previous` itself if the project's schema, workload and hardware are still the ones it was made from.
std::shared_ptr<const Scenario> prepareScenario(const Project& project, std::shared_ptr<const Scenario> previous = {});

PreparedStatement prepareStatement(const Schema& schema, std::string_view sql);

/// The columns that an INSERT leaves for a sequence to fill.
std::vector<int> generatedColumns(const Schema& schema, const BoundStatement& statement);

/// The block cache of all servers together.
double cacheBytes(const HardwareProfile& hardware);

} // namespace rowsmith
