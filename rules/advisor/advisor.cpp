#include "rules/advisor/advisor.h"

#include "model/index_list.h"
#include "model/wording.h"
#include "rules/advisor/objective.h"
#include "rules/advisor/reasons.h"
#include "rules/advisor/search_advice.h"
#include "rules/checks/check.h"
#include "rules/patterns/outside_edits.h"
#include "rules/patterns/search_ideas.h"
#include "rules/patterns/strategies.h"

#include <fmt/core.h>

#include <numeric>

namespace rowsmith {

class Advisor::Search {
public:
    Search(std::shared_ptr<const Scenario> scenario, const Design& start, const Progress& progress)
        : scenario_(std::move(scenario)), start_(start), candidates_(findCandidates(scenario_, start, progress)),
          bench_(scenario_, start, candidates_),
          objective_(bench_, candidates_, costCandidates(bench_, candidates_, progress)),
          mirrorBytes_(analyseStorage(scenario_, mirrorDesign(*scenario_->schema)).storageBytes) {}

    double mirrorBytes() const { return mirrorBytes_; }
    const std::vector<HTable>& htables() const { return candidates_.htables; }

    /// The better of the best design on row keys alone, and the best with the search indexes that this one lacks.
    Advice advise(double budget, const Progress& progress) {
        Advice keyed = adviseHTables(budget, progress);
        if (!seeksKeywords(*scenario_))
            return keyed;
        try {
            std::vector<SearchIndex> indexes = worthwhileSearchIndexes(analyse(scenario_, keyed.design), progress);
            if (indexes == start_.searchIndexes)
                return keyed;
            if (!searching_ || searching_->start_.searchIndexes != indexes) {
                Design start = start_;
                start.searchIndexes = std::move(indexes);
                searching_ = std::make_unique<Search>(scenario_, start, progress);
            }
        } catch (const Cancelled&) {
            keyed.cancelled = true;
            return keyed;
        }
        if (searching_->leastBytes() > budget)
            return keyed;
        Advice searched = searching_->adviseHTables(budget, progress);
        keyed.cancelled = searched.cancelled;
        return searched.workloadMs < keyed.workloadMs ? std::move(searched) : std::move(keyed);
    }

    double leastBytes() const { return objective_.storage(plainChoice()) + outsideBytes(); }

private:
    double outsideBytes() const { return analyseStorage(scenario_, withHTables(start_, {})).storageBytes; }

    Advice adviseHTables(double wholeBudget, const Progress& progress) {
        const double budget = wholeBudget - outsideBytes();
        const auto report = [&](double fraction) {
            if (progress.listener)
                progress.listener("Choosing", fraction);
        };
        report(0);
        std::optional<Choice> choice =
            progress.stop.stop_requested() ? std::nullopt : objective_.solve(budget, progress);
        report(0.5);
        // The solver rounds, and may have been stopped before it had an answer.
        if (!choice || !objective_.allows(*choice, budget))
            choice = plainChoice();
        std::optional<Advice> best;
        if (objective_.allows(*choice, budget)) {
            objective_.polish(*choice, budget, progress);
            best = adviceOf(*choice);
        }
        for (Advice& rival : rivals()) {
            if (rival.storageBytes <= wholeBudget && (!best || rival.workloadMs < best->workloadMs * (1 - 1e-9)))
                best = withReasons(std::move(rival));
        }
        if (!best)
            throw InputError(fmt::format(
                "No design was found that fits into {}. Holding each table once{} takes {}.", bytesText(wholeBudget),
                candidates_.pinned.empty() ? "" : ", with what is pinned,", bytesText(leastBytes())));
        best->budgetBytes = wholeBudget;
        best->cancelled = progress.stop.stop_requested();
        return std::move(*best);
    }

    /// What is pinned, and each table that this leaves out under its own key.
    Choice plainChoice() const {
        Choice choice(bench_.size());
        for (const int candidate : candidates_.pinned)
            choice[candidate] = true;
        for (int table = 0; table < std::ssize(candidates_.bases); ++table) {
            if (candidates_.bases[table] >= 0 && !bench_.keeps(choice, table))
                choice[candidates_.bases[table]] = true;
        }
        return choice;
    }

    /// The other strategies' designs, where they are sound and have no hot region.
    std::vector<Advice> rivals() {
        if (rivals_)
            return *rivals_;
        rivals_.emplace();
        for (const Strategy strategy : {Strategy::Mirror, Strategy::Single, Strategy::Merge}) {
            if (candidates_.seeds.empty())
                break;
            const Analysis analysis = analyse(scenario_, withHTables(start_, designBy(strategy, scenario_).htables));
            const Findings findings = checkDesign(analysis);
            const bool hot = std::ranges::any_of(findings.all, [](const Finding& each) {
                return each.rule == "hotspot" && each.severity != Severity::Note;
            });
            if (findings.errors > 0 || hot)
                continue;
            Design design = *analysis.design;
            design.name = advisedName;
            rivals_->push_back({std::move(design), analysis.workloadMs, analysis.storageBytes});
        }
        return *rivals_;
    }

    Advice withReasons(Advice advice) const {
        const Analysis analysis = analyse(scenario_, advice.design);
        Analysis without = analysis;
        for (int htable = 0; htable < std::ssize(advice.design.htables); ++htable) {
            const std::vector<Node>& nodes = analysis.layout.htables[htable].nodes;
            for (const Node& node : nodes)
                std::erase_if(without.layout.placements[node.table], [&](NodeRef ref) { return ref.htable == htable; });
            const std::string reason = reasonFor(
                analysis, htable, [&](int index) { return planStatement(without, scenario_->statements[index]); });
            advice.design.htables[htable].note =
                reason.empty() ? fmt::format("It holds {}.", advice.design.htables[htable].root) : reason;
            for (const Node& node : nodes)
                without.layout.placements[node.table] = analysis.layout.placements[node.table];
        }
        return advice;
    }

    Advice adviceOf(const Choice& choice) {
        std::vector<int> chosen;
        for (int candidate = 0; candidate < bench_.size(); ++candidate) {
            if (choice[candidate])
                chosen.push_back(candidate);
        }
        // By table, and of one table's HTables the largest first, which is the one that deserves its name.
        std::ranges::stable_sort(std::span(chosen).subspan(candidates_.pinned.size()), {}, [&](int candidate) {
            return std::pair(bench_.tablesOf(candidate).front(), -bench_.analysis().sizes[candidate].storedBytes);
        });
        Design design = withHTables(start_, {});
        design.name = advisedName;
        for (const int candidate : chosen) {
            HTable htable = candidates_.htables[candidate];
            if (!htable.pinned) {
                htable.name = nameFor(*scenario_->schema, design, htable);
                htable.keepUnmatched = true;
            }
            design.htables.push_back(std::move(htable));
        }
        const Analysis analysis = analyse(scenario_, design);
        bench_.choose(choice);
        for (size_t i = candidates_.pinned.size(); i < chosen.size(); ++i) {
            const std::string duty = withdraw(chosen[i]);
            const std::string reason =
                reasonFor(analysis, static_cast<int>(i), [&](int statement) { return bench_.plan(statement); });
            design.htables[i].note = fmt::format("{}{}{}", reason, reason.empty() || duty.empty() ? "" : " ", duty);
            putBack(chosen[i], choice);
        }
        return {std::move(design), analysis.workloadMs, analysis.storageBytes};
    }

    /// Drops one of the chosen, with the plain table in its place where nothing else does its duty. Says what that was.
    std::string withdraw(int candidate) {
        bench_.set(candidate, false);
        std::vector<std::string> held;
        std::vector<std::string> claimed;
        for (const int table : bench_.tablesOf(candidate)) {
            if (bench_.keeps(bench_.choice(), table))
                continue;
            (contains(bench_.holders(table), candidate) ? held : claimed)
                .push_back(scenario_->schema->tables[table].name);
            bench_.set(candidates_.bases[table], candidates_.bases[table] != candidate);
        }
        if (!held.empty())
            return fmt::format("It is the home of {}.", listed(held));
        return claimed.empty() ? "" : fmt::format("It keeps the primary key of {} unique.", listed(claimed));
    }

    /// Undoes `withdraw`.
    void putBack(int candidate, const Choice& choice) {
        bench_.set(candidate, true);
        for (const int table : bench_.tablesOf(candidate)) {
            if (const int base = candidates_.bases[table]; base >= 0)
                bench_.set(base, choice[base]);
        }
    }

    std::shared_ptr<const Scenario> scenario_;
    Design start_;
    Candidates candidates_;
    Workbench bench_;
    Objective objective_;
    double mirrorBytes_;
    std::optional<std::vector<Advice>> rivals_;
    std::unique_ptr<Search> searching_;
};

Advisor::Advisor(std::shared_ptr<const Scenario> scenario, const Design& start, const Progress& progress) {
    Design kept = start;
    std::erase_if(kept.searchIndexes, [](const SearchIndex& index) { return !index.pinned; });
    search_ = std::make_unique<Search>(std::move(scenario), kept, progress);
}

Advisor::~Advisor() = default;

double Advisor::mirrorBytes() const {
    return search_->mirrorBytes();
}

const std::vector<HTable>& Advisor::candidates() const {
    return search_->htables();
}

Advice Advisor::advise(std::optional<double> budgetBytes, const Progress& progress) {
    return search_->advise(budgetBytes.value_or(defaultBudgetFactor * mirrorBytes()), progress);
}

std::vector<Advice> Advisor::curve(const Progress& progress) {
    static constexpr std::array factors{1.0001, 1.1, 1.25, 1.5, 2.0, 3.0, 5.0, 10.0};
    std::vector<Advice> points;
    for (size_t i = 0; i < factors.size(); ++i) {
        progress.report("Trying budgets", static_cast<double>(i) / factors.size());
        const double budget = factors[i] * search_->leastBytes();
        Advice advice = search_->advise(budget, {progress.stop});
        const bool spare = advice.storageBytes < budget / 2;
        if (points.empty() || advice.workloadMs < points.back().workloadMs * 0.995) {
            std::erase_if(points, [&](const Advice& point) { return point.storageBytes >= advice.storageBytes; });
            points.push_back(std::move(advice));
        } else if (spare) {
            break;
        }
    }
    return points;
}

} // namespace rowsmith
