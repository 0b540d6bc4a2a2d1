#include "engine/move/tally.h"

#include "model/layout/row_key.h"
#include "model/sqlite_stop.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

bool expires(const lsm::TableDescriptor& table) {
    return std::ranges::any_of(table.families, [](const auto& family) { return family.ttlSeconds != lsm::ttlForever; });
}

int64_t linkedRows(const Node& node, const RowSource& rows) {
    int64_t count = 0;
    rows.forEachRow(node.table, [&](const Row& row) {
        count += std::ranges::none_of(node.linkColumns, [&](int column) { return isNull(row[column]); }) ? 1 : 0;
    });
    return count;
}

void reconcile(const Layout& layout, const HTableLayout& htable, const std::vector<int64_t>& stored,
               const RowSource& rows) {
    for (size_t index = 0; index < htable.nodes.size(); ++index) {
        const Node& node = htable.nodes[index];
        if (node.coverage != Coverage::All && node.coverage != Coverage::Linked)
            continue;
        const int64_t wanted = node.coverage == Coverage::All ? rows.rowCount(node.table) : linkedRows(node, rows);
        if (stored[index] != wanted)
            throw InputError(
                "HTable " + htable.name,
                fmt::format("it would hold {} rows of {}, but the source has {}. The data breaks a key that the design "
                            "relies on. Mend the data, or import with it so that the design can allow for that",
                            stored[index], layout.table(node).name, wanted));
    }
}

} // namespace

Tally moveTable(const Layout& layout, int index, const RowSource& rows, const RowSink& sink, const Progress& progress) {
    const sqlite::StopScope stoppable(progress.stop);
    const bool sequences = index == std::ssize(layout.htables);
    Tally tally{sequences ? std::string(sequenceTable) : layout.htables[index].name};
    const RowSink counting = [&](std::string_view key, std::span<const lsm::ColumnValue> cells) {
        ++tally.rows;
        tally.cells += std::ssize(cells);
        sink(key, cells);
    };
    if (sequences) {
        for (const TableColumn column : layout.sequences)
            loadSequence(*layout.schema, column, highestId(rows, column), counting);
    } else {
        reconcile(layout, layout.htables[index], loadHTable(layout, index, rows, counting, progress), rows);
    }
    return tally;
}

void requireNoneOverwritten(const Tally& sent, const Tally& stored) {
    if (stored.rows < sent.rows || stored.cells < sent.cells)
        throw InputError("HTable " + sent.table,
                         fmt::format("the source gives {} rows with {} cells, but only {} rows with {} cells are left. "
                                     "Rows with the same key overwrite each other",
                                     sent.rows, sent.cells, stored.rows, stored.cells));
}

int64_t totalRows(const Schema& schema, const RowSource& rows) {
    int64_t total = 0;
    for (int table = 0; table < std::ssize(schema.tables); ++table)
        total += rows.rowCount(table);
    return total;
}

lsm::Timestamp safeTimestamp(const lsm::TableDescriptor& table, lsm::Timestamp begun) {
    return expires(table) ? begun : 1;
}

std::vector<std::string> timestampNotes(const std::vector<lsm::TableDescriptor>& tables) {
    std::vector<std::string> names;
    for (const lsm::TableDescriptor& table : tables) {
        if (expires(table))
            names.push_back(table.name);
    }
    if (names.empty())
        return {};
    return {fmt::format("Cells of {} expire, so they carry the present time. They mask live writes made before now.",
                        listed(names))};
}

} // namespace rowsmith
