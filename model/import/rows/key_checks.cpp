#include "model/import/rows/key_checks.h"

#include "model/import/schema_builder.h"
#include "model/orphans.h"
#include "model/sqlite_stop.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace rowsmith {
namespace {

std::string subject(const Table& table, const std::vector<int>& columns) {
    return fmt::format("{} ({})", table.name, joined(table.columnNames(columns)));
}

void checkUniqueKeys(Schema& schema, int index, const RowFile& rows, PrimaryKeyState primaryKey) {
    Table& table = schema.tables[index];
    for (Index& key : table.indexes) {
        if (key.unique && rows.hasDuplicates(index, key.columns)) {
            key.unique = false;
            addSkipped(
                schema, 0,
                fmt::format("The unique key of {} is not trusted, since rows repeat it", subject(table, key.columns)));
        }
    }
    const bool hasNull = primaryKey == PrimaryKeyState::HasNull;
    if (table.primaryKey.empty() || primaryKey == PrimaryKeyState::Unique)
        return;
    const bool repeats = rows.hasDuplicates(index, table.primaryKey);
    if (!repeats && !hasNull)
        return;
    addSkipped(schema, 0,
               fmt::format("The primary key of {} is not trusted, since rows {}", subject(table, table.primaryKey),
                           repeats ? "repeat it" : "have NULL in it"));
    table.indexes.push_back({.columns = std::exchange(table.primaryKey, {}), .unique = !repeats});
}

} // namespace

void checkKeys(Schema& schema, const RowFile& rows, std::span<const PrimaryKeyState> primaryKeys,
               const Progress& progress) {
    const sqlite::StopScope stoppable(progress.stop);
    for (int i = 0; i < std::ssize(schema.tables); ++i) {
        progress.report("Checking keys", i / static_cast<double>(schema.tables.size()));
        if (rows.rowCount(i) == 0)
            continue;
        checkUniqueKeys(schema, i, rows, primaryKeys[i]);
        for (ForeignKey& key : schema.tables[i].foreignKeys) {
            if (const int64_t orphans = key.columns.empty() ? 0 : countOrphans(rows, schema, i, key, progress)) {
                key.enforced = false;
                addSkipped(schema, 0,
                           fmt::format("The foreign key from {} to {} is not trusted: nothing matches {}",
                                       subject(schema.tables[i], key.columns), schema.tables[key.table].name,
                                       counted(static_cast<double>(orphans), "row")));
            }
        }
    }
}

} // namespace rowsmith
