#pragma once

#include "rules/query/bound_statement.h"

#include <optional>
#include <vector>

namespace rowsmith {

/// The parameters drawn so far.
using Drawn = std::vector<std::optional<Value>>;

/// A condition on one column, as far as it can be judged without running SQL.
struct Term {
    int column = 0;
    Comparison comparison = Comparison::Equal;
    std::vector<Value> constants; ///< Fitted to the column.
    std::vector<int> parameters;
    int alternative = -1; ///< Its branch of an OR, or -1 if it must always hold.

    bool isLower() const { return comparison == Comparison::Greater || comparison == Comparison::GreaterOrEqual; }
    bool isUpper() const { return comparison == Comparison::Less || comparison == Comparison::LessOrEqual; }
    bool isStrict() const { return comparison == Comparison::Greater || comparison == Comparison::Less; }
    /// Whether it holds its column to one value.
    bool pins() const {
        return comparison == Comparison::Equal && alternative < 0 && constants.size() + parameters.size() == 1;
    }

    /// Also true while one of its parameters is not drawn yet.
    bool passes(const Value& value, const Column& target, const Drawn& drawn) const;
};

/// For each use, its predicates, and a term for each other parameter that is compared with one of its columns.
std::vector<std::vector<Term>> termsOf(const Schema& schema, const BoundStatement& statement);

} // namespace rowsmith
