#pragma once

#include "rules/plan/scenario.h"

#include <vector>

// How many rows pass a statement's conditions, at the declared size.

namespace rowsmith {

/// Columns that must equal one of the combinations that another use's rows hold.
struct LinkedValues {
    std::vector<int> columns;
    double count = 1;  ///< The combinations.
    double domain = 1; ///< The combinations that the other use's whole table holds.
    int use = -1;      ///< The other use. For an index lookup it is the same one.
};

struct Restriction {
    std::vector<const Predicate*> predicates;
    std::vector<LinkedValues> links;
};

/// Rows that a plan has fetched for one use.
struct FetchedRows {
    double rows = 0;
    std::vector<int> boundColumns;          ///< Equalities hold these to ...
    double groups = 1;                      ///< ... this many combinations.
    std::vector<const Predicate*> searched; ///< A search index has tested these already.
};

class Selectivity {
public:
    Selectivity(const Scenario& scenario, const BoundStatement& statement)
        : scenario_(scenario), statement_(statement) {}

    double tableRows(int use) const { return scenario_.statistics.tables[statement_.uses[use].table].rows; }

    /// The share of the table's rows that pass.
    double share(int use, const Restriction& restriction) const;
    /// The same for the use's OR, or 1 if it has none.
    double alternativesShare(int use) const;

    FetchedRows fetched(int use, const Restriction& restriction, double rows) const;

    /// What the fetched rows of `use` hold in `from`, as a restriction on the columns `to` of another use.
    LinkedValues valuesOf(int use, const FetchedRows& fetched, const std::vector<int>& from, std::vector<int> to) const;

    /// The rows of the join, before any grouping or LIMIT.
    double joinedRows() const;
    /// The LIMIT and OFFSET together. Needs an EarlyStop.
    double wantedRows() const;

private:
    double combinations(int use, const std::vector<int>& columns) const;
    double independentCombinations(int use, const Restriction& restriction) const;
    double rangeShare(int use, int column, const std::vector<const Predicate*>& predicates) const;
    double otherShare(int use, const Predicate& predicate) const;
    double valueOf(const RowShare& share) const;
    double unlistedShare(int use) const;
    bool repeatsPrefix(int use, const Predicate& predicate) const;
    const ColumnStatistics& statistics(int use, int column) const;

    const Scenario& scenario_;
    const BoundStatement& statement_;
};

Restriction restrictionOf(const std::vector<Predicate>& predicates);

const Link* findLink(const BoundStatement& statement, int from, int to);

inline bool isLowerBound(const Predicate& predicate) {
    return predicate.comparison == Comparison::Greater || predicate.comparison == Comparison::GreaterOrEqual;
}
inline bool isUpperBound(const Predicate& predicate) {
    return predicate.comparison == Comparison::Less || predicate.comparison == Comparison::LessOrEqual;
}

/// How many of `places` are hit by `throws` random throws.
double occupied(double places, double throws);

} // namespace rowsmith
