#pragma once

#include "model/layout/layout.h"

#include <vector>

namespace rowsmith {

/// How much of one source table a design can give back.
struct Holding {
    enum class Share { None, SomeRows, AllRows };

    Share rows = Share::None;
    std::vector<Share> columns;

    /// The columns that are held for just this share of the rows.
    std::vector<int> columnsWith(Share share) const;
    bool operator==(const Holding&) const = default;
};

/// `without` is an HTable to disregard.
Holding holdingOf(const Layout& layout, int table, int without = -1);

/// Whether the other HTables hold all of the table that the whole design does.
bool heldElsewhere(const Layout& layout, int table, int htable);

/// Whether the node, with its home if it has one, holds each row of its table.
bool holdsEveryRow(const Node& node);

/// Null unless the column, or for -1 the whole table, is left behind on purpose.
const Omission* omissionOf(const Design& design, const Table& table, int column = -1);

} // namespace rowsmith
