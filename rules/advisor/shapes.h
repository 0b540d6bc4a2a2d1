#pragma once

#include "rules/plan/scenario.h"

#include <vector>

namespace rowsmith {

/// Thinks up HTables for statements: keys, and for each key a few sets of columns and copies, from a thin index to one
/// that covers every statement that could use it.
class ShapeMaker {
public:
    explicit ShapeMaker(const Scenario& scenario);

    void serve(const BoundStatement& statement, double rate);

    /// All shapes for the statements so far. They have no names, and may repeat.
    std::vector<HTable> take() const;

private:
    /// What one table use would like of an HTable.
    struct Wish {
        int table = 0;
        std::vector<KeyPart> key;
        size_t neededParts = 0; ///< Any key that starts with this many of its parts serves it.
        std::vector<int> columns;
        std::vector<Member> copies;
        std::vector<Member> keyCopies; ///< Those that the key takes a part from.

        bool operator==(const Wish&) const = default;
    };

    void serveUse(const BoundStatement& statement, int use);
    void wish(Wish wish, const std::vector<KeyPart>& lead, const std::vector<KeyPart>& order);
    void addNesting(const BoundStatement& statement, const Link& link);
    void addFamilySplits(std::vector<HTable>& shapes) const;

    const Scenario& scenario_;
    const Schema& schema_;
    std::vector<Wish> wishes_;
    std::vector<std::vector<size_t>> wishesOf_; ///< For each table, the positions of its wishes.
    std::vector<HTable> nestings_;
    std::vector<std::vector<double>> columnReads_; ///< For each table and column, reads a second.
};

} // namespace rowsmith
