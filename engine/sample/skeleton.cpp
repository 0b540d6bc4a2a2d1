#include "engine/sample/skeleton.h"

#include "engine/sample/table_filler.h"
#include "model/assume/table_roles.h"

#include <algorithm>
#include <unordered_set>

namespace rowsmith {
namespace {

/// Mends the rows whose parent is gone, with a NULL if they can hold one and else by removing them.
bool mendOrphans(Skeleton& skeleton, int table, const ForeignKey& key) {
    TableCodes& own = skeleton.tables[table];
    std::unordered_set<uint64_t> parents = skeleton.tables[key.table].hashes(key.references);
    parents.insert(0); // A NULL needs no parent.
    const auto nullable =
        std::ranges::find_if(key.columns, [&](int column) { return skeleton.domains.nullable(table, column); });
    std::vector<bool> kept(own.rows, true);
    bool changed = false;
    for (size_t row = 0; row < own.rows; ++row) {
        if (parents.contains(own.hash(row, key.columns)))
            continue;
        changed = true;
        if (nullable != key.columns.end())
            own.columns[*nullable][row] = nullCode;
        else
            kept[row] = false;
    }
    own.keepRows(kept);
    return changed;
}

void mendAll(Skeleton& skeleton, std::vector<int> changed, const Progress& progress) {
    while (!changed.empty()) {
        progress.check();
        const int parent = changed.back();
        changed.pop_back();
        for (int table = 0; table < std::ssize(skeleton.tables); ++table) {
            for (const ForeignKey& key : skeleton.schema.tables[table].foreignKeys) {
                if (key.table == parent && hasColumns(key) && mendOrphans(skeleton, table, key) &&
                    std::ranges::count(changed, table) == 0)
                    changed.push_back(table);
            }
        }
    }
}

/// Splits a table's work in two. A foreign key into a table that has no rows yet has to wait, and with it its columns,
/// unless others refer to them or an earlier foreign key fills them.
std::pair<FillStage, FillStage> stagesOf(const Skeleton& skeleton, int index, const std::vector<bool>& filled,
                                         const std::vector<bool>& referred) {
    const Table& table = skeleton.schema.tables[index];
    FillStage first{index, std::vector<bool>(referred.size(), true)};
    FillStage second{index, std::vector<bool>(referred.size())};
    for (const ForeignKey& key : table.foreignKeys) {
        if (hasColumns(key))
            (filled[key.table] ? first : second).foreignKeys.push_back(&key);
    }
    for (const ForeignKey* key : second.foreignKeys) {
        for (const int column : key->columns)
            second.columns[column] = !referred[column];
    }
    for (const ForeignKey* key : first.foreignKeys) {
        for (const int column : key->columns)
            second.columns[column] = false;
    }
    for (const std::vector<int>& key : minimalKeys(table)) {
        const bool waits = std::ranges::any_of(key, [&](int column) { return second.columns[column]; });
        for (const int column : key) {
            if (waits && skeleton.statistics.tables[index].columns[column].counts && !referred[column])
                second.columns[column] = true;
        }
    }
    first.columns = second.columns;
    first.columns.flip();
    return {std::move(first), std::move(second)};
}

} // namespace

uint64_t TableCodes::hash(size_t row, std::span<const int> positions) const {
    uint64_t hash = 0;
    for (const int position : positions) {
        if (columns[position][row] == nullCode)
            return 0;
        hash = mix(hash + columns[position][row]);
    }
    return hash | uint64_t{1} << 63;
}

std::unordered_set<uint64_t> TableCodes::hashes(std::span<const int> positions) const {
    std::unordered_set<uint64_t> all;
    for (size_t row = 0; row < rows; ++row)
        all.insert(hash(row, positions));
    return all;
}

void TableCodes::keepRows(const std::vector<bool>& kept) {
    const size_t left = std::ranges::count(kept, true);
    if (left == rows)
        return;
    for (std::vector<Code>& codes : columns) {
        size_t next = 0;
        for (size_t row = 0; row < rows; ++row) {
            if (kept[row])
                codes[next++] = codes[row];
        }
        codes.resize(left);
    }
    rows = left;
}

void buildSkeleton(Skeleton& skeleton, uint64_t seed, const Progress& progress) {
    const Schema& schema = skeleton.schema;
    std::vector<std::vector<bool>> referred;
    for (const TableStatistics& table : skeleton.statistics.tables) {
        const auto rows = static_cast<size_t>(table.rows);
        skeleton.tables.push_back({rows, {table.columns.size(), std::vector<Code>(rows, nullCode)}});
        referred.emplace_back(table.columns.size());
    }
    for (const Table& table : schema.tables) {
        for (const ForeignKey& key : table.foreignKeys) {
            for (const int column : key.references)
                referred[key.table][column] = true;
        }
    }
    std::vector<bool> filled(schema.tables.size());
    std::vector<FillStage> waiting;
    for (const int table : parentsFirst(schema)) {
        auto [first, second] = stagesOf(skeleton, table, filled, referred[table]);
        fillTable(skeleton, first, mix(seed) + table, progress);
        filled[table] = true;
        if (!second.foreignKeys.empty())
            waiting.push_back(std::move(second));
    }
    std::vector<int> shrunk;
    for (const FillStage& stage : waiting) {
        const size_t rows = skeleton.tables[stage.table].rows;
        fillTable(skeleton, stage, mix(~seed) + stage.table, progress);
        if (skeleton.tables[stage.table].rows < rows)
            shrunk.push_back(stage.table);
    }
    mendAll(skeleton, std::move(shrunk), progress);
}

} // namespace rowsmith
