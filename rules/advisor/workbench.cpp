#include "rules/advisor/workbench.h"

#include "model/index_list.h"
#include "rules/checks/check.h"
#include "rules/patterns/outside_edits.h"
#include "rules/plan/write_planner.h"

namespace rowsmith {
namespace {

Design designOfAll(const Design& start, const Candidates& candidates) {
    Design design = withHTables(start, candidates.htables);
    for (size_t i = 0; i < design.htables.size(); ++i)
        design.htables[i].name = "c" + std::to_string(i);
    return design;
}

} // namespace

Workbench::Workbench(const std::shared_ptr<const Scenario>& scenario, const Design& start, const Candidates& candidates)
    : analysis_(analyseStorage(scenario, designOfAll(start, candidates))), choice_(candidates.htables.size(), true),
      sound_(choice_), tables_(choice_.size()), touching_(scenario->schema->tables.size()), holders_(touching_.size()),
      claimers_(touching_.size()) {
    // Without the workload, the only errors are those that a candidate has by itself.
    Analysis unplanned = analysis_;
    auto idle = std::make_shared<Scenario>(*scenario);
    idle->workload = {};
    idle->statements.clear();
    unplanned.scenario = std::move(idle);
    for (const Finding& finding : checkErrors(unplanned).all) {
        const int candidate = finding.subject.htable;
        if (candidate >= 0 && !contains(candidates.pinned, candidate) && !contains(candidates.bases, candidate))
            sound_[candidate] = false;
    }
    for (int candidate = 0; candidate < size(); ++candidate) {
        for (const Node& node : analysis_.layout.htables[candidate].nodes) {
            addOnce(tables_[candidate], node.table);
            if (sound_[candidate])
                addOnce(touching_[node.table], candidate);
        }
    }
    choose(sound_);
    findHolders(candidates);
}

void Workbench::findHolders(const Candidates& candidates) {
    const Layout& layout = analysis_.layout;
    for (size_t table = 0; table < holders_.size(); ++table) {
        if (candidates.bases[table] < 0)
            continue;
        const Node& base = layout.node({candidates.bases[table], 0});
        for (const NodeRef ref : layout.placements[table]) {
            bool whole = layout.node(ref).coverage == Coverage::All;
            for (int column = 0; column < std::ssize(base.places); ++column)
                whole = whole && (!base.has(column) || layout.node(ref).has(column));
            if (whole)
                addOnce(holders_[table], ref.htable);
            if (givesKeys(scenario(), static_cast<int>(table)) &&
                claimsKey(layout, layout.node(ref), layout.table(base).primaryKey))
                addOnce(claimers_[table], ref.htable);
        }
    }
}

bool Workbench::keeps(const Choice& choice, int table) const {
    const auto met = [&](const std::vector<int>& candidates) {
        return candidates.empty() || std::ranges::any_of(candidates, [&](int candidate) { return choice[candidate]; });
    };
    return met(holders_[table]) && met(claimers_[table]);
}

void Workbench::choose(const Choice& choice) {
    for (int candidate = 0; candidate < size(); ++candidate)
        set(candidate, choice[candidate]);
}

void Workbench::set(int candidate, bool chosen) {
    if (choice_[candidate] == chosen)
        return;
    choice_[candidate] = chosen;
    // The planner finds nodes only through the placements.
    const std::vector<Node>& nodes = analysis_.layout.htables[candidate].nodes;
    for (int node = 0; node < std::ssize(nodes); ++node) {
        std::vector<NodeRef>& placements = analysis_.layout.placements[nodes[node].table];
        const NodeRef ref{candidate, node};
        if (chosen)
            placements.insert(std::ranges::upper_bound(placements, ref), ref);
        else
            std::erase(placements, ref);
    }
}

} // namespace rowsmith
