#pragma once

#include "rules/ownership/cost_performance.h"

#include <string>
#include <vector>

// A ranking in words, alike in the window and on the command line.

namespace rowsmith {

/// Figures closer than this do not tell designs apart.
inline constexpr double closeFactor = 1.02;

/// One design's entry in a line of a comparison.
struct Figure {
    double value = 0;
    std::string text;
    bool out = false;    ///< It cannot be the best.
    bool faulty = false; ///< Its text says what is wrong.
};

struct StandingLine {
    enum class Best { Lowest, Highest, None };

    std::string label;
    std::string detail;
    std::string meaning;
    std::vector<Figure> figures; ///< One for each design.
    Best best = Best::Lowest;
    std::vector<StandingLine> parts; ///< What it is made of.
    bool byYear = false;             ///< Its parts are too many to show unasked.
};

/// The ratio, the index with its four times, the cost with its items, the servers, and then each year.
std::vector<StandingLine> standingLines(const std::vector<Standing>& standings, const Prices& prices);

/// A sentence on which design wins, or on why none does.
std::string standingVerdict(const std::vector<Standing>& standings);

} // namespace rowsmith
