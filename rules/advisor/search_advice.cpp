#include "rules/advisor/search_advice.h"

#include "model/index_list.h"
#include "rules/patterns/edits.h"
#include "rules/patterns/outside_edits.h"
#include "rules/patterns/search_ideas.h"

#include <map>

namespace rowsmith {

std::vector<SearchIdea> searchIdeas(const Analysis& analysis) {
    std::map<int, std::vector<int>> wanted;
    for (const Plan& plan : analysis.plans) {
        for (const TableUse& use : plan.statement ? std::span(plan.statement->uses) : std::span<const TableUse>()) {
            if (seeksKeywords(use) && !analysis.layout.relational.contains(use.table))
                addOnce(wanted[use.table], searchColumnsFor(analysis.schema(), use));
        }
    }
    std::vector<SearchIdea> ideas;
    for (const auto& [table, columns] : wanted) {
        SearchIdea idea{*analysis.design};
        idea.index = addSearchColumns(idea.design, analysis.layout, -1, table, columns);
        if (idea.design != *analysis.design && !idea.design.searchIndexes[idea.index].pinned)
            ideas.push_back(std::move(idea));
    }
    return ideas;
}

std::vector<SearchIndex> worthwhileSearchIndexes(const Analysis& analysis, const Progress& progress) {
    constexpr double leastGain = 0.05;
    // A search gives primary keys, and a design made without one may have no HTable that finds rows by them.
    Design keyed = *analysis.design;
    for (const SearchIdea& idea : searchIdeas(analysis)) {
        const int table = analysis.schema().findTable(idea.design.searchIndexes[idea.index].table).value();
        keyed.htables.push_back(mirrorHTable(analysis.schema(), keyed, table));
    }
    Analysis best = keyed == *analysis.design ? analysis : analyse(analysis.scenario, std::move(keyed));
    // What a larger cost hides shows once that is gone, so the greatest gain is taken first.
    for (bool gained = true; gained;) {
        const double bar = best.workloadMs * (1 - leastGain);
        gained = false;
        for (SearchIdea& idea : searchIdeas(best)) {
            progress.check();
            if (Analysis tried = analyse(analysis.scenario, std::move(idea.design));
                tried.workloadMs < std::min(bar, best.workloadMs)) {
                best = std::move(tried);
                gained = true;
            }
        }
    }
    return best.design->searchIndexes;
}

} // namespace rowsmith
