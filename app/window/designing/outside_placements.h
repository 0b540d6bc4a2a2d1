#pragma once

#include "app/window/designing/placements.h"

// The part of placementsFor that concerns search indexes and the tables that stay in SQL.

namespace rowsmith::ui {

/// Whether the design has a search index or a table that stays in SQL.
bool reachesOutside(const Design& design);

/// Where the cargo would go outside HBase: a column to a search index, and anything else to SQL.
Target outsideTargetFor(const Cargo& cargo);

/// The table's first search index, or -1.
int searchIndexOf(const Layout& layout, int table);

Placements intoSearchIndex(const Layout& layout, const Cargo& cargo, int index);
Placements outOfSearchIndex(const Layout& layout, const Cargo& cargo, const Target& target);

Placements intoSql(const Layout& layout, const Cargo& cargo);
/// There is a way only if all of the tables stay in SQL now.
Placements outOfSql(const Layout& layout, const std::vector<int>& tables);
/// The same ways, each of which also takes the table out of SQL.
Placements leavingSql(Placements placements, int table);

} // namespace rowsmith::ui
