#pragma once

#include "model/layout/layout.h"

#include <string>
#include <vector>

// Edits to what a design keeps outside HBase: search indexes, and tables that stay in SQL. The Layout is the one that
// was resolved from the same design.

namespace rowsmith {

/// Why the column cannot go into this search index, or into a new one for -1. Empty if it can.
std::string searchRefusal(const Layout& layout, int index, TableColumn column);

/// Adds columns of one table to the index, and returns it. -1 is the table's first index, which is made if need be.
int addSearchColumns(Design& design, const Layout& layout, int index, int table, const std::vector<int>& columns);

/// An index that is left with no column goes too.
void removeSearchColumns(Design& design, const Layout& layout, int index, const std::vector<int>& columns);

/// The columns that a drop of the whole table indexes: its texts, other than keys.
std::vector<int> textColumns(const Table& table);

/// Keeps the table in SQL. HTables that hold nothing else go, and so do its rows as a child in others. Copies of it
/// stay, and so do HTables in which it is the root of other tables.
void keepRelational(Design& design, const Layout& layout, int table);

/// Takes the table out of SQL, and gives it an HTable if none holds it.
void moveToHBase(Design& design, const Layout& layout, int table);

/// These HTables, with what the design leaves behind or keeps outside HBase.
Design withHTables(const Design& design, std::vector<HTable> htables);

} // namespace rowsmith
