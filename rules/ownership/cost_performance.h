#pragma once

#include "rules/ownership/ownership.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

// Designs ranked by speed for the money. docs/cost-performance.md has the equations.

namespace rowsmith {

/// A read names a row by its primary key, and a query is any other SELECT.
enum class Measure { Write, Read, Transfer, Query };

template <>
struct EnumNames<Measure> {
    static constexpr std::array values{"write", "read", "transfer", "query"};
};

inline constexpr std::array measureLabels{"Write", "Read", "Index transfer", "Query"};

/// By Measure.
using Measures = std::array<std::optional<double>, measureLabels.size()>;

std::array<double, measureLabels.size()> measureWeights(const Prices& prices);

/// All that the ranking needs of one design.
struct Contender {
    std::string name;
    Measures ms; ///< Unset where it has no such work, or cannot do all of it.
    Demand demand;
    std::string fault; ///< Why it is not ranked, such as "2 errors"; empty if it is.
};

/// `errors` is the number of findings that are errors.
Contender contenderOf(const Analysis& analysis, int errors);

struct Standing {
    Contender design;
    /// The best time over its own. Unset if it has a fault, or if no ranked design has such work.
    Measures scores;
    std::optional<double> index; ///< Unset if it has a fault, or if no time with a weight is left.
    Ownership ownership;

    /// The index over the cost. Unset without an index, or if it costs nothing.
    std::optional<double> ratio(const Bill& bill) const;
};

/// One for each, in order. A design with a fault sets no best time.
std::vector<Standing> rankDesigns(const std::vector<Contender>& designs, const Prices& prices);

/// Null if none has a ratio. Of equals it is the first.
const Standing* bestStanding(const std::vector<Standing>& standings);

} // namespace rowsmith
