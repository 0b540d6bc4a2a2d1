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

/// The values of one integer column, where they lie close enough together for a bit each.
class IntegerSet {
public:
    static std::optional<IntegerSet> of(const RowFile& rows, int table, int column) {
        constexpr int64_t most = int64_t{1} << 28;
        IntegerSet set;
        bool dense = true;
        rows.forEachProjection(table, {column}, [&](const Row& row) {
            const auto* value = std::get_if<int64_t>(row.data());
            dense &= !value || (*value >= 0 && *value < most);
            if (value && dense) {
                if (*value >= std::ssize(set.bits_))
                    set.bits_.resize(std::min(*value * 2 + 1, most));
                set.bits_[*value] = true;
            }
        });
        return dense ? std::optional(std::move(set)) : std::nullopt;
    }

    bool has(int64_t value) const { return value >= 0 && value < std::ssize(bits_) && bits_[value]; }

private:
    std::vector<bool> bits_;
};

int64_t countOrphans(const Schema& schema, int table, const ForeignKey& key, const RowFile& rows,
                     const Progress& progress) {
    const Table& parent = schema.tables[key.table];
    const bool integers = key.columns.size() == 1 && schema.tables[table].columns[key.columns[0]].type.isInteger() &&
                          parent.columns[key.references[0]].type.isInteger();
    const auto known = integers ? IntegerSet::of(rows, key.table, key.references[0]) : std::nullopt;
    int64_t orphans = 0;
    Row lastFound;
    rows.forEachProjection(table, key.columns, [&](const Row& values) {
        progress.check();
        if (std::ranges::any_of(values, isNull) || values == lastFound)
            return;
        if (known ? known->has(std::get<int64_t>(values[0])) : !refersToNothing(rows, schema, key, values))
            lastFound = values;
        else
            ++orphans;
    });
    return orphans;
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
            if (const int64_t orphans = key.columns.empty() ? 0 : countOrphans(schema, i, key, rows, progress)) {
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
