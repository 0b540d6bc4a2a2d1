#include "rules/patterns/search_ideas.h"

#include "model/index_list.h"
#include "rules/plan/outside_access.h"

#include <algorithm>

namespace rowsmith {

std::vector<int> searchColumnsFor(const Schema& schema, const TableUse& use) {
    std::vector<int> columns;
    const auto add = [&](const std::vector<Predicate>& predicates) {
        for (const Predicate& predicate : predicates) {
            if (canSearch(schema.tables[use.table], predicate))
                addOnce(columns, predicate.column);
        }
    };
    add(use.predicates);
    std::ranges::for_each(use.alternatives, add);
    std::ranges::sort(columns);
    return columns;
}

bool seeksKeywords(const TableUse& use) {
    const auto seeks = [](const std::vector<Predicate>& predicates) {
        return std::ranges::count(predicates, Comparison::Contains, &Predicate::comparison) >
               std::ranges::count(predicates, Comparison::StartsWith, &Predicate::comparison);
    };
    return seeks(use.predicates) || std::ranges::any_of(use.alternatives, seeks);
}

bool seeksKeywords(const Scenario& scenario) {
    return std::ranges::any_of(scenario.statements, [](const PreparedStatement& each) {
        return each.bound &&
               std::ranges::any_of(each.bound->uses, [](const TableUse& use) { return seeksKeywords(use); });
    });
}

bool searches(const Plan& plan, int searchIndex) {
    const auto in = [&](const ReadPlan& read) {
        return std::ranges::any_of(read.accesses,
                                   [&](const Access& each) { return each.outside.searchIndex == searchIndex; });
    };
    return in(plan.read) || (plan.write && std::ranges::any_of(plan.write->lookups, in, &Lookup::plan));
}

} // namespace rowsmith
