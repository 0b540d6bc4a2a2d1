#pragma once

#include "rules/plan/analysis.h"
#include "rules/plan/selectivity.h"

#include <optional>
#include <vector>

namespace rowsmith {

/// How far a plan has got with one table use.
struct UseProgress {
    bool started = false;
    std::vector<int> missing; ///< The columns still to fetch.
    FetchedRows fetched;

    bool done() const { return started && missing.empty(); }
    bool has(const std::vector<int>& columns) const;
    /// Whether the rows so far all pass the predicate.
    bool hasTested(const Predicate* predicate) const;
};

/// What the steps of planning one statement share.
struct PlanningContext {
    const Analysis& analysis;
    const BoundStatement& statement;
    Selectivity selectivity;
    double joinedRows = 0;

    const Table& table(int use) const { return analysis.schema().tables[statement.uses[use].table]; }
    const HTableLayout& htable(const Access& access) const { return analysis.layout.htables[access.htable]; }
    const Node& node(const Access& access, const Feed& feed) const { return htable(access).nodes[feed.node]; }
    const Node& entry(const Access& access) const { return node(access, access.feeds.front()); }
};

/// How many of the joins that an HTable has merged an access answers.
enum class Reach { OneUse, SameRow, ChildRows };

/// An access that enters at the node and has its feeds, but does not know yet what to match or to fetch.
Access startAccess(const PlanningContext& context, const std::vector<UseProgress>& progress, int use, NodeRef node,
                   Reach reach);

/// Narrows the access by the predicates, and by the link if there is one, and picks its cells and filters.
/// Returns false if the link is of no use to the key.
bool narrowAccess(const PlanningContext& context, Access& access, const Link* link);

/// Makes a first access stop early, if its key gives the order that the statement wants.
bool pageAccess(const PlanningContext& context, Access& access);

/// Whether the feed's predicates also hold back the first feed's rows: it and all between are required.
bool restricts(const Access& access, int feed);

/// The predicates that rows of the feed must pass: its use's, and those of the access's branch of an OR.
Restriction predicatesOf(const BoundStatement& statement, const Access& access, int feed);

/// The columns that a feed shares with its parent feed: its own, and then the parent's.
std::pair<const std::vector<int>&, const std::vector<int>&> joinColumns(const HTableLayout& htable,
                                                                        const Access& access, int feed);

} // namespace rowsmith
