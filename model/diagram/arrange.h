#pragma once

#include "model/progress.h"
#include "model/project.h"

// Each of these gives a position for every table and for nothing else. They may be called from any thread, and the
// same input always gives the same result. They throw Cancelled, though not during Graphviz's own run.

namespace rowsmith {

/// Lays the whole diagram out afresh: roughly square, from (0, 0), with related tables near each other.
Positions arrangeTables(const Schema& schema, const Progress& progress = {});

/// Leaves the tables that have a position where they are, and finds free places for the others.
Positions placeMissingTables(const Schema& schema, const Positions& known, const Progress& progress = {});

/// For positions from another tool, whose cards had other sizes: keeps the arrangement, but spreads it until no cards
/// overlap. Then places the missing tables.
Positions adoptPositions(const Schema& schema, const Positions& imported, const Progress& progress = {});

} // namespace rowsmith
