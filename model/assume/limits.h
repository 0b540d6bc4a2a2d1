#pragma once

#include "model/schema.h"
#include "model/value.h"

#include <optional>
#include <vector>

namespace rowsmith {

/// The values that a column may hold, by its type and its table's simple CHECK constraints.
struct Limits {
    std::vector<Value> choices; ///< Fitted and in order. Empty unless the values are listed.
    double lowest = 0;          ///< As numberOf gives them. Equal to `highest` where the type has no range.
    double highest = 0;
    double step = 1; ///< The smallest difference between two generated values.
    int length = 0;  ///< Text and Binary: the most characters or bytes, or 0 for any.
    bool nullable = true;

    /// How many different values can be made within them.
    double capacity(const Type& type) const;

    /// Whether a fitted value other than NULL lies within them.
    bool allows(const Value& value, const Type& type) const;
};

/// One for each value of a Row. It understands lists, ranges, lengths and IS NOT NULL, joined by AND and OR, as each
/// database prints them. Other checks are passed over.
std::vector<Limits> limitsOf(const Table& table, Dialect dialect);

/// A fitted number as a double, or a fitted time as microseconds. Nothing for NULL and for other types.
std::optional<double> numberOf(const Value& value, const Type& type);

} // namespace rowsmith
