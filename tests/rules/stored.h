#pragma once

#include "engine/run/executor.h"
#include "engine/sample/parameters.h"
#include "engine/verify/verify.h"
#include "model/wording.h"
#include "rules/plan/explain.h"
#include "tests/checks/bench.h"

#include <string>
#include <vector>

namespace rowsmith {

/// The kinds of the statement's steps, each with its HTable.
inline std::string stepsOf(Bench& bench, const std::string& sql) {
    const Analysis& analysis = bench.analysis();
    const Plan plan = planStatement(analysis, prepareStatement(analysis.schema(), sql));
    std::vector<std::string> steps;
    for (const PlanStep& step : explainPlan(analysis, plan))
        steps.push_back(step.htable < 0 ? step.step : step.step + ' ' + analysis.layout.htables[step.htable].name);
    return plan.error + joined(steps);
}

struct Stored {
    explicit Stored(Bench& bench)
        : analysis(bench.analysis()), store(makeSample({.schema = analysis.layout.schema}, {4000}), 3) {
        store.loadAll(analysis);
    }

    Outcome run(const std::string& sql, Backend* through = nullptr) {
        const Plan plan = planStatement(analysis, prepareStatement(analysis.schema(), sql));
        EngineBackend backend = store.backend();
        return execute(analysis, plan, drawParameters(store.sample(), *plan.statement, 1, 1).front(),
                       through ? *through : backend);
    }

    std::string differences() {
        std::string text;
        for (const Difference& difference : verifyDesign(analysis, store).differences)
            text += difference.subject + ": " + difference.message + '\n';
        return text;
    }

    const Analysis& analysis;
    SampleStore store;
};

} // namespace rowsmith
