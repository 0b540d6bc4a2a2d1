#include "engine/load/loader.h"

#include "model/layout/cell_writer.h"
#include "model/layout/java_bytes.h"

namespace rowsmith {

std::vector<int64_t> loadHTable(const Layout& layout, int htable, const RowSource& rows, const RowSink& sink,
                                const Progress& progress) {
    const std::vector<FamilyLayout>& families = layout.htables[htable].families;
    std::vector<lsm::ColumnValue> cells;
    CellWriter writer(layout, htable, rows, [&](const EncodedRow& row) {
        cells.clear();
        for (const EncodedRow::Cell& cell : row.cells)
            cells.push_back({families[cell.family].name, row.qualifier(cell), row.value(cell)});
        sink(row.key, cells);
    });
    writer.writeAll(progress);
    return writer.written();
}

void loadSequence(const Schema& schema, TableColumn column, int64_t lastId, const RowSink& sink) {
    std::string value;
    java::appendInteger(value, lastId, 8);
    const lsm::ColumnValue cell{sequenceFamily, sequenceQualifier, value};
    sink(sequenceRow(schema, column), {&cell, 1});
}

lsm::Mutation putOf(std::string_view key, std::span<const lsm::ColumnValue> cells) {
    lsm::Mutation mutation{std::string(key)};
    for (const lsm::ColumnValue& cell : cells)
        mutation.put(std::string(cell.family), std::string(cell.qualifier), std::string(cell.value));
    return mutation;
}

int64_t highestId(const RowSource& rows, TableColumn column) {
    int64_t highest = 0;
    rows.forEachRow(column.table, [&](const Row& row) {
        if (const auto id = fitValue(row[column.column], {TypeKind::BigInt}); id && !isNull(*id))
            highest = std::max(highest, std::get<int64_t>(*id));
    });
    return highest;
}

} // namespace rowsmith
