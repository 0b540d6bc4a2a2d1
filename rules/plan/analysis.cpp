#include "rules/plan/analysis.h"

#include "model/error.h"
#include "rules/plan/read_planner.h"
#include "rules/plan/write_planner.h"

namespace rowsmith {

Analysis analyseStorage(std::shared_ptr<const Scenario> scenario, Shared<Design> design) {
    Layout layout = resolveLayout(scenario->schema, *design, scenario->hints);
    Analysis analysis{std::move(scenario), std::move(design), std::move(layout)};
    for (size_t i = 0; i < analysis.layout.htables.size(); ++i) {
        analysis.sizes.push_back(
            estimateSize(*analysis.scenario, analysis.design->htables[i], analysis.layout.htables[i]));
        analysis.storageBytes += analysis.sizes.back().storedBytes;
    }
    for (const SearchIndexLayout& index : analysis.layout.searchIndexes) {
        analysis.searchSizes.push_back(estimateSize(*analysis.scenario, index));
        analysis.storageBytes += analysis.searchSizes.back().storedBytes;
    }
    for (const int table : analysis.layout.relational)
        analysis.relationalBytes += relationalBytes(*analysis.scenario, table);
    analysis.storageBytes += analysis.relationalBytes;
    return analysis;
}

Analysis analyse(std::shared_ptr<const Scenario> scenario, Shared<Design> design) {
    Analysis analysis = analyseStorage(std::move(scenario), std::move(design));
    const std::vector<Statement>& statements = analysis.scenario->workload->statements;
    double totalRate = 0;
    for (size_t i = 0; i < statements.size(); ++i) {
        const Plan& plan = analysis.plans.emplace_back(planStatement(analysis, analysis.scenario->statements[i]));
        totalRate += plan.error.empty() ? statements[i].rate : 0;
        analysis.workloadMs += statements[i].rate * plan.cost.ms;
    }
    analysis.workloadMs = totalRate > 0 ? analysis.workloadMs / totalRate : 0;
    return analysis;
}

Plan planStatement(const Analysis& analysis, const PreparedStatement& statement) {
    if (!statement.bound)
        return {.error = statement.error};
    try {
        if (statement.bound->write)
            return planWrite(analysis, statement.bound);
        Plan plan{.statement = statement.bound, .read = planRead(analysis, *statement.bound)};
        plan.cost = plan.read.cost;
        return plan;
    } catch (const InputError& error) {
        return {statement.bound, error.what()};
    }
}

} // namespace rowsmith
