#pragma once

#include "engine/load/loader.h"
#include "engine/lsm/descriptor.h"

#include <cstdint>
#include <string>
#include <vector>

namespace rowsmith {

/// What went into one table.
struct Tally {
    std::string table;
    int64_t rows = 0;
    int64_t cells = 0;
};

/// Gives the sink the rows of one of productionTables: an HTable, or after the last of them the sequence table.
/// Throws InputError if a member that should hold every row of its source table does not, as when rows refer to a
/// parent that is not there.
Tally moveTable(const Layout& layout, int index, const RowSource& rows, const RowSink& sink, const Progress& progress);

/// Throws InputError if fewer rows or cells were stored than were sent, which means that keys repeat.
void requireNoneOverwritten(const Tally& sent, const Tally& stored);

int64_t totalRows(const Schema& schema, const RowSource& rows);

/// The timestamp for moved cells. It is 1, so that every live write wins over them, whenever it was made. Cells that
/// expire would do so at once, so a table with a time to live gets the time `begun`.
lsm::Timestamp safeTimestamp(const lsm::TableDescriptor& table, lsm::Timestamp begun);

/// What the user should know about those timestamps, if anything.
std::vector<std::string> timestampNotes(const std::vector<lsm::TableDescriptor>& tables);

} // namespace rowsmith
