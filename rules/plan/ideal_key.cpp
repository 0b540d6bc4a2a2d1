#include "rules/plan/explain.h"

#include "model/index_list.h"
#include "rules/plan/selectivity.h"

namespace rowsmith {
namespace {

/// The link from the use that the statement's conditions narrow most, if that is narrower than this one.
const Link* narrowestLink(const Scenario& scenario, const BoundStatement& statement, int use) {
    const Selectivity selectivity(scenario, statement);
    const auto reach = [&](int from) {
        double share = selectivity.share(from, restrictionOf(statement.uses[from].predicates));
        for (const Link& link : statement.links) {
            if (link.to == from && link.from != use)
                share =
                    std::min(share, selectivity.share(link.from, restrictionOf(statement.uses[link.from].predicates)));
        }
        return share;
    };
    const Link* best = nullptr;
    double bestShare = selectivity.share(use, restrictionOf(statement.uses[use].predicates));
    for (const Link& link : statement.links) {
        if (link.to == use && reach(link.from) < bestShare) {
            best = &link;
            bestShare = reach(link.from);
        }
    }
    return best;
}

} // namespace

std::vector<KeyPart> idealKey(const Scenario& scenario, const BoundStatement& statement, int index) {
    const TableUse& use = statement.uses[index];
    const Table& table = scenario.schema->tables[use.table];
    const std::vector<int> identity = table.identity();
    std::vector<int> columns;
    std::optional<int> ranged;
    for (const Predicate& predicate : use.predicates) {
        if (predicate.comparison == Comparison::Equal || predicate.comparison == Comparison::IsNull)
            addOnce(columns, predicate.column);
        else if (isLowerBound(predicate) || isUpperBound(predicate) || predicate.comparison == Comparison::StartsWith)
            ranged = ranged.value_or(predicate.column);
    }
    const Link* link = narrowestLink(scenario, statement, index);
    // A join on columns that already have one value each leaves one range, whose order is worth having.
    if (link && containsAll(columns, link->toColumns))
        link = nullptr;
    if (link)
        addOnce(columns, link->toColumns);
    // One order for the equalities, whatever the statement's, lets statements share a key.
    std::ranges::sort(columns, {}, [&](int column) {
        return std::pair(!contains(identity, column),
                         contains(identity, column) ? positionOf(identity, column) : column);
    });

    std::vector<int> descending;
    const std::vector<OrderTerm>& order = statement.earlyStop ? statement.earlyStop->order : statement.order;
    if (ranged && (!statement.earlyStop || order.empty() || link))
        addOnce(columns, *ranged);
    for (const OrderTerm& term : order) {
        if (term.column.use != index || link)
            break;
        addOnce(columns, term.column.column);
        if (term.descending)
            descending.push_back(term.column.column);
    }
    if (ranged)
        addOnce(columns, *ranged);
    if (!columns.empty() && !table.isUnique(columns))
        addOnce(columns, identity);

    std::vector<KeyPart> key;
    key.reserve(columns.size());
    for (const int column : columns)
        key.push_back({table.column(column).name, contains(descending, column)});
    return key;
}

} // namespace rowsmith
