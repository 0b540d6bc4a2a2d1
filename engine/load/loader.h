#pragma once

#include "engine/lsm/bulk_load.h"
#include "engine/lsm/request.h"
#include "model/layout/layout.h"
#include "model/progress.h"
#include "model/row_source.h"

#include <functional>

namespace rowsmith {

/// Takes one HBase row. The views live until it returns.
using RowSink = std::function<void(std::string_view key, std::span<const lsm::ColumnValue> cells)>;

/// Gives the sink every row of the HTable, in no order. Where keys are not unique, one comes more than once.
/// Returns how many source rows each node took.
std::vector<int64_t> loadHTable(const Layout& layout, int htable, const RowSource& rows, const RowSink& sink,
                                const Progress& progress = {});

/// A row of the sequence table: the column's next id is the one after `lastId`.
void loadSequence(const Schema& schema, TableColumn column, int64_t lastId, const RowSink& sink);

lsm::Mutation putOf(std::string_view key, std::span<const lsm::ColumnValue> cells);

int64_t highestId(const RowSource& rows, TableColumn column);

} // namespace rowsmith
