#pragma once

#include "engine/outside/constraint_violation.h"
#include "engine/run/backend.h"
#include "engine/run/fetcher.h"
#include "engine/sql/evaluator.h"
#include "model/progress.h"
#include "rules/plan/analysis.h"

#include <vector>

namespace rowsmith {

struct Outcome {
    std::vector<Row> rows;               ///< A read's answer.
    int64_t changedRows = 0;             ///< A write's own rows, without those that it cascaded to.
    Cost cost;                           ///< Counted. `ms` is how long it took here.
    double clusterMs = 0;                ///< The time that the hardware profile gives for the counters.
    std::vector<AccessOutcome> accesses; ///< One for each of Plan::read.accesses.
};

/// Runs a plan of the analysis, with a value for each of its statement's parameters. Throws InputError if the plan has
/// an error, or where the source would fail too. `now` is as for Evaluator::setParameters.
Outcome execute(const Analysis& analysis, const Plan& plan, const Row& parameters, Backend& backend,
                const Progress& progress = {}, std::optional<int64_t> now = {});

/// `execute` for many runs of one plan, for which SQLite then prepares the statement once. The arguments must outlive
/// it.
class Executor {
public:
    Executor(const Analysis& analysis, const Plan& plan, const Progress& progress);

    Outcome run(const Row& parameters, Backend& backend, std::optional<int64_t> now = {});

private:
    const Analysis& analysis_;
    const Plan& plan_;
    const Progress& progress_;
    std::optional<Evaluator> evaluator_;
};

/// Every HTable that the plan reads or writes.
std::vector<int> touchedHTables(const Plan& plan);

} // namespace rowsmith
