#pragma once

#include "rules/plan/analysis.h"

#include <string>
#include <vector>

namespace rowsmith {

/// One step of a plan, in words for someone who knows only SQL.
struct PlanStep {
    /// "get", "multi-get", "range-scan", "full-scan", "search", "sql", "join" or "finish"; for writes also "put",
    /// "delete", "increment", "check-and-put", "index" and "sql-write". The `detail` of "sql" is the statement that is
    /// sent.
    std::string step;
    int htable = -1;
    int access = -1;    ///< The one of ReadPlan::accesses that it stands for, if any.
    std::string title;  ///< "Range scan of invoices"
    std::string detail; ///< What it reads: key bounds, filters, families.
    std::string why;    ///< Why it was chosen. A full scan says which key would avoid it.
    double rowsIn = 0;
    double rowsOut = 0;
    Cost cost;
    int searchIndex = -1;
};

std::vector<PlanStep> explainPlan(const Analysis& analysis, const Plan& plan);

/// The key that would turn the reads of this use into one range scan in the wanted order: its equalities, then its
/// range or order, then its identity. Empty if nothing narrows or orders the use.
std::vector<KeyPart> idealKey(const Scenario& scenario, const BoundStatement& statement, int use);

} // namespace rowsmith
