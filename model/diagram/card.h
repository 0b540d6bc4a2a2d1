#pragma once

#include "model/schema.h"

#include <vector>

// The size of a table's card in the ER diagram, which layout and drawing must agree on.

namespace rowsmith {

constexpr double cardWidth = 220;
constexpr double cardHeaderHeight = 34;
constexpr double cardRowHeight = 22;
constexpr double cardBottomPadding = 6;
constexpr int mostCardRows = 14; ///< The "more" row included.

struct Card {
    std::vector<int> columns; ///< Those with a row, in the table's order. Key columns are the last to be left out.
    int moreColumns = 0;      ///< If not 0, a last row says that there are this many more.
    double width = cardWidth;
    double height = 0;
};

Card cardOf(const Table& table);

} // namespace rowsmith
