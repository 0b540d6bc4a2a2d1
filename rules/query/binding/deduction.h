#pragma once

#include "rules/query/binding/condition.h"

#include <map>
#include <string>
#include <vector>

namespace rowsmith::query {

/// Works out the predicates and links from the statement's conditions.
///
/// A region is a set of uses that are joined without NULL filling, with the conditions on them: a query block, or the
/// optional side of an outer join. A row matters only as part of a combination that passes the conditions of its own
/// region and of those around it. A condition that a NULL fails also proves that the region of its column found a
/// row, which brings in that region's conditions. All that follows from these is sound for the row's use.
class Deduction {
public:
    /// A negative parent is none.
    int addRegion(int parent);
    void placeUse(int use, int region);

    /// Rows of the region must pass the condition, which reads these columns.
    void require(int region, Condition condition, const std::vector<ColumnRef>& reads);
    /// Rows are also chosen in a way that no condition describes.
    void markUndescribed() { described_ = false; }

    /// The index of the operand in the statement, which lists each one once.
    int operandIndex(Operand operand);

    /// Fills in the operands, the links, `fullyDescribed`, and what the uses say of their conditions.
    void conclude(const Schema& schema, BoundStatement& statement);

private:
    struct Test {
        Origin origin;
        Predicate predicate;
    };

    struct Fact {
        enum class Kind { Matched, Test, Join, Alternatives };

        Kind kind = Kind::Matched;
        std::vector<Origin> origins;
        Predicate predicate;
        std::vector<std::vector<Predicate>> alternatives;
        int conjunct = -1; ///< The one that it says all of, once its own use takes it.
    };

    struct Region {
        std::vector<int> implied;
        std::vector<Fact> facts;
    };

    struct Conjunct {
        int region = 0;
        RowShare selectivity;
        std::vector<ColumnRef> reads;
        bool described = false;
    };

    void record(int region, const Condition& condition, int conjunct);
    void recordInward(const Condition& condition);
    void recordAny(int region, const Condition& any, int conjunct);
    void recordAlternatives(int region, const std::vector<std::vector<Test>>& branches, int conjunct);
    void recordSharedJoins(int region, const Condition& any);
    std::vector<Test> testsOf(const Condition& condition, bool& exact);
    std::vector<const Fact*> factsFor(int use) const;
    void concludeUse(const Schema& schema, BoundStatement& statement, int use);
    void concludeRest(BoundStatement& statement) const;

    std::vector<Region> regions_;
    std::vector<int> regionOfUse_;
    std::vector<Conjunct> conjuncts_;
    std::vector<Operand> operands_;
    std::map<std::string, int> operandBySql_;
    bool described_ = true;
};

} // namespace rowsmith::query
