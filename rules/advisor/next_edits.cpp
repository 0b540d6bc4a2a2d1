#include "rules/advisor/advisor.h"

#include "model/parallel.h"
#include "model/wording.h"
#include "rules/advisor/candidates.h"
#include "rules/advisor/reasons.h"
#include "rules/advisor/search_advice.h"
#include "rules/checks/check.h"
#include "rules/patterns/outside_edits.h"
#include "rules/patterns/strategies.h"

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <set>

namespace rowsmith {
namespace {

/// Each edit is analysed whole, so on a large design only the tables where most time goes are tried.
constexpr size_t mostTables = 8;
constexpr double leastGain = 0.002;

std::set<std::string> costliestTables(const Analysis& analysis) {
    std::map<int, double> costs;
    for (size_t i = 0; i < analysis.plans.size(); ++i) {
        const Plan& plan = analysis.plans[i];
        if (!plan.statement)
            continue;
        const double cost =
            plan.error.empty() ? analysis.scenario->workload->statements[i].rate * plan.cost.ms : HUGE_VAL;
        for (const TableUse& use : plan.statement->uses)
            costs[use.table] += cost;
        for (const Lookup& lookup : plan.write ? std::span(plan.write->lookups) : std::span<const Lookup>())
            costs[lookup.table] += cost;
    }
    std::vector<std::pair<int, double>> ranked(costs.begin(), costs.end());
    std::ranges::stable_sort(ranked, std::greater{}, [](const auto& each) { return each.second; });
    std::set<std::string> names;
    for (const auto& [table, cost] : std::span(ranked).first(std::min(ranked.size(), mostTables)))
        names.insert(analysis.schema().tables[table].name);
    return names;
}

ptrdiff_t stuck(const Analysis& analysis) {
    return std::ranges::count_if(analysis.plans, [](const Plan& plan) { return !plan.error.empty(); });
}

/// For each HTable, whether the writes that keep it right take enough of the time for its removal to gain.
std::vector<bool> costlyToKeep(const Analysis& analysis) {
    std::vector<double> writesMs(analysis.layout.htables.size());
    double wholeMs = 0;
    for (size_t i = 0; i < analysis.plans.size(); ++i) {
        const Plan& plan = analysis.plans[i];
        const double ms = analysis.scenario->workload->statements[i].rate * plan.cost.ms;
        wholeMs += ms;
        for (const Upkeep& upkeep : plan.write ? std::span(plan.write->upkeep) : std::span<const Upkeep>())
            writesMs[upkeep.node.htable] += ms;
    }
    // A write that cannot be planned does not say which HTable is to blame.
    const bool unknown = std::ranges::any_of(
        analysis.plans, [](const Plan& plan) { return plan.statement && plan.statement->write && !plan.write; });
    std::vector<bool> costly(writesMs.size());
    for (size_t htable = 0; htable < costly.size(); ++htable)
        costly[htable] = unknown || writesMs[htable] > leastGain * wholeMs;
    return costly;
}

struct Trial {
    SuggestedEdit edit;
    int htable = -1;     ///< The new one, if any.
    std::string subject; ///< Edits with the same one are rivals, and only the best is shown.
    ptrdiff_t stuck = 0;
};

std::vector<Trial> listEdits(const Analysis& current, const Progress& progress) {
    const Design& design = *current.design;
    const Schema& schema = current.schema();
    const std::set<std::string> tables = costliestTables(current);
    std::vector<Trial> trials;
    for (HTable htable : findCandidates(current.scenario, withHTables(design, {}), progress).htables) {
        if (!tables.contains(htable.root))
            continue;
        htable.keepUnmatched = true;
        htable.name = nameFor(schema, design, htable);
        const std::string subject =
            htable.root + '/' + (htable.key.parts.empty() ? "" : htable.key.parts.front().column);
        trials.push_back({{"Add " + htable.name, {}, design}, static_cast<int>(design.htables.size()), subject});
        trials.back().edit.design.htables.push_back(htable);
        for (int old = 0; old < std::ssize(design.htables); ++old) {
            if (design.htables[old].pinned || !sameName(design.htables[old].root, htable.root))
                continue;
            trials.push_back({{"Reshape " + design.htables[old].name, {}, design}, old, subject});
            trials.back().edit.design.htables[old] = htable;
            trials.back().edit.design.htables[old].name = design.htables[old].name;
        }
    }
    for (SearchIdea& idea : searchIdeas(current)) {
        const SearchIndex index = idea.design.searchIndexes[idea.index];
        trials.push_back({{fmt::format("Put {} of {} into a search index", listed(index.columns), index.table),
                           "It finds words inside a text, which no row key can.", std::move(idea.design)},
                          -1,
                          index.table + "/search"});
    }
    const std::vector<bool> costly = costlyToKeep(current);
    for (int old = 0; old < std::ssize(design.htables); ++old) {
        const auto& nodes = current.layout.htables[old].nodes;
        if (!costly[old] || design.htables[old].pinned || nodes.empty() ||
            current.layout.placements[nodes.front().table].size() < 2)
            continue;
        trials.push_back({{"Remove " + design.htables[old].name, "Keeping it right costs more than it saves.", design},
                          -1,
                          design.htables[old].name});
        trials.back().edit.design.htables.erase(trials.back().edit.design.htables.begin() + old);
    }
    return trials;
}

} // namespace

std::vector<SuggestedEdit> suggestEdits(const Analysis& current, std::optional<double> budgetBytes, size_t most,
                                        const Progress& progress) {
    const double mirrorBytes = analyseStorage(current.scenario, mirrorDesign(current.schema())).storageBytes;
    const double budget = std::max(budgetBytes.value_or(defaultBudgetFactor * mirrorBytes), current.storageBytes);
    std::vector<Trial> trials = listEdits(current, progress);
    forEachInParallel(trials.size(), progress, "Trying edits", [&](size_t i) {
        const Analysis analysis = analyse(current.scenario, trials[i].edit.design);
        trials[i].edit.workloadMs = analysis.workloadMs;
        trials[i].edit.storageBytes = analysis.storageBytes;
        trials[i].stuck = stuck(analysis);
    });
    std::erase_if(trials, [&, before = stuck(current)](const Trial& each) {
        const bool gains = each.stuck < before ||
                           (each.stuck == before && each.edit.workloadMs < current.workloadMs * (1 - leastGain));
        return !gains || each.edit.storageBytes > budget;
    });
    // Of edits that gain about the same, the one that takes less room comes first.
    std::ranges::stable_sort(trials, {}, [&](const Trial& each) {
        return std::pair(each.stuck, each.edit.workloadMs + leastGain * current.workloadMs * each.edit.storageBytes /
                                                                std::max(mirrorBytes, 1.0));
    });

    const Findings errorsBefore = checkErrors(current);
    std::vector<SuggestedEdit> edits;
    std::set<std::string> subjects;
    for (Trial& trial : trials) {
        progress.check();
        if (edits.size() == most || subjects.contains(trial.subject) ||
            std::ranges::count(edits, trial.edit.title, &SuggestedEdit::title) > 0)
            continue;
        const Analysis analysis = analyse(current.scenario, trial.edit.design);
        if (!compareFindings(errorsBefore, checkErrors(analysis)).added.empty())
            continue;
        if (trial.htable >= 0) {
            HTable& htable = trial.edit.design.htables[trial.htable];
            htable.note = reasonFor(analysis, trial.htable, [&](int statement) { return current.plans[statement]; });
            std::vector<std::string> key(htable.key.parts.size());
            std::ranges::transform(htable.key.parts, key.begin(), &KeyPart::column);
            trial.edit.reason =
                key.empty() ? htable.note : fmt::format("Its row key is ({}). {}", joined(key), htable.note);
        }
        subjects.insert(trial.subject);
        edits.push_back(std::move(trial.edit));
    }
    return edits;
}

} // namespace rowsmith
