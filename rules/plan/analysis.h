#pragma once

#include "rules/plan/read_plan.h"
#include "rules/plan/scenario.h"
#include "rules/plan/sizes.h"
#include "rules/plan/write_plan.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace rowsmith {

struct Plan {
    std::shared_ptr<const BoundStatement> statement; ///< Null if it could not be bound.
    std::string error;                               ///< Why it cannot run on this design; the rest is then empty.
    ReadPlan read;                                   ///< For a write, the read that finds its rows.
    std::optional<WritePlan> write;
    Cost cost; ///< Of one execution, at the declared size.
};

/// A design, resolved, sized and planned. It never changes, so any thread may read it.
struct Analysis {
    std::shared_ptr<const Scenario> scenario;
    Shared<Design> design;
    Layout layout;
    std::vector<HTableSize> sizes; ///< One for each HTable.
    std::vector<Plan> plans;       ///< One for each statement of the workload.
    double storageBytes = 0;       ///< HTables, search indexes and the tables that stay in SQL, for one replica.
    double workloadMs = 0;         ///< The rate-weighted mean time of the statements that can run.
    std::vector<SearchIndexSize> searchSizes; ///< One for each search index.
    double relationalBytes = 0;

    const Schema& schema() const { return *layout.schema; }
};

/// Quick enough to follow every edit, and every move of a hovering table.
Analysis analyse(std::shared_ptr<const Scenario> scenario, Shared<Design> design);

/// The same without the plans.
Analysis analyseStorage(std::shared_ptr<const Scenario> scenario, Shared<Design> design);

/// Plans a statement that need not be in the workload.
Plan planStatement(const Analysis& analysis, const PreparedStatement& statement);

} // namespace rowsmith
