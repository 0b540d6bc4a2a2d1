#include "rules/ownership/cost_performance.h"

#include "model/wording.h"
#include "rules/plan/analysis.h"

#include <algorithm>

namespace rowsmith {
namespace {

bool namesItsRow(const Schema& schema, const TableUse& use) {
    return std::ranges::all_of(schema.tables[use.table].identity(), [&](int column) {
        return std::ranges::any_of(use.predicates, [&](const Predicate& predicate) {
            return predicate.column == column && predicate.comparison == Comparison::Equal;
        });
    });
}

/// It goes by the statement alone, so that every design is timed on the same ones.
Measure measureOf(const Schema& schema, const BoundStatement& statement) {
    if (statement.write)
        return Measure::Write;
    return std::ranges::any_of(statement.uses, [&](const TableUse& use) { return namesItsRow(schema, use); })
               ? Measure::Read
               : Measure::Query;
}

std::optional<double> meanMs(const Analysis& analysis, Measure measure) {
    double rate = 0;
    double ms = 0;
    for (size_t i = 0; i < analysis.plans.size(); ++i) {
        const auto& statement = analysis.scenario->statements[i].bound;
        if (!statement || measureOf(analysis.schema(), *statement) != measure)
            continue;
        if (!analysis.plans[i].error.empty())
            return std::nullopt;
        rate += analysis.scenario->workload->statements[i].rate;
        ms += analysis.scenario->workload->statements[i].rate * analysis.plans[i].cost.ms;
    }
    return rate > 0 ? std::optional(ms / rate) : std::nullopt;
}

std::optional<double> transferMs(const Analysis& analysis) {
    std::optional<double> ms;
    for (const SearchIndexSize& size : analysis.searchSizes)
        ms = ms.value_or(0) + size.transferMs;
    return ms;
}

std::optional<double> bestMs(const std::vector<Contender>& designs, size_t measure) {
    std::optional<double> best;
    for (const Contender& design : designs) {
        if (const auto ms = design.ms[measure]; ms && design.fault.empty())
            best = std::min(best.value_or(*ms), *ms);
    }
    return best;
}

} // namespace

std::array<double, measureLabels.size()> measureWeights(const Prices& prices) {
    return {prices.writeWeight, prices.readWeight, prices.transferWeight, prices.queryWeight};
}

Contender contenderOf(const Analysis& analysis, int errors) {
    Contender design{.name = analysis.design->name, .demand = demandOf(analysis)};
    design.ms = {meanMs(analysis, Measure::Write), meanMs(analysis, Measure::Read), transferMs(analysis),
                 meanMs(analysis, Measure::Query)};
    // A statement that could not even be read is no fault of any design.
    const auto refused =
        std::ranges::count_if(analysis.plans, [](const Plan& plan) { return plan.statement && !plan.error.empty(); });
    if (refused > 0)
        design.fault = counted(refused, "statement") + " cannot run";
    else if (errors > 0)
        design.fault = counted(errors, "error");
    return design;
}

std::optional<double> Standing::ratio(const Bill& bill) const {
    return index && bill.total() > 0 ? std::optional(*index / bill.total()) : std::nullopt;
}

std::vector<Standing> rankDesigns(const std::vector<Contender>& designs, const Prices& prices) {
    const auto weights = measureWeights(prices);
    std::vector<Standing> standings;
    for (const Contender& design : designs) {
        Standing& standing =
            standings.emplace_back(Standing{.design = design, .ownership = costOfOwnership(design.demand, prices)});
        double weight = 0;
        double sum = 0;
        for (size_t measure = 0; measure < weights.size() && design.fault.empty(); ++measure) {
            const auto best = bestMs(designs, measure);
            if (!best)
                continue;
            // With no index there is nothing to transfer, which is as good as the best transfer.
            const double ms = design.ms[measure].value_or(0);
            const double score = ms > *best ? *best / ms : 1;
            standing.scores[measure] = score;
            weight += weights[measure];
            sum += weights[measure] * score;
        }
        if (weight > 0)
            standing.index = 100 * sum / weight;
    }
    return standings;
}

const Standing* bestStanding(const std::vector<Standing>& standings) {
    const auto ratio = [](const Standing& standing) { return standing.ratio(standing.ownership.bill); };
    const auto best = std::ranges::max_element(standings, {}, ratio);
    return best != standings.end() && ratio(*best) ? &*best : nullptr;
}

} // namespace rowsmith
