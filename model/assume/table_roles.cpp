#include "model/assume/table_roles.h"

#include "model/assume/meaning.h"
#include "model/index_list.h"

#include <algorithm>

namespace rowsmith {
namespace {

/// 0 for a foreign key that is easy to fill in later, up to 2 for one that the table's rows are named by.
int firmness(const Table& table, const ForeignKey& key) {
    if (std::ranges::any_of(key.columns, [&](int column) { return contains(table.primaryKey, column); }))
        return 2;
    return table.anyNullable(key.columns) ? 0 : 1;
}

/// The unplaced table at which to cut a cycle that `start` waits for.
int weakestInCycle(const Schema& schema, const std::vector<bool>& placed, int start) {
    const auto firmestWait = [&](int table) {
        std::pair firmest{-1, table};
        for (const ForeignKey& key : schema.tables[table].foreignKeys) {
            if (hasColumns(key) && key.table != table && !placed[key.table])
                firmest = std::max(firmest, {firmness(schema.tables[table], key), key.table});
        }
        return firmest;
    };
    std::vector<bool> seen(placed.size());
    for (; !seen[start]; start = firmestWait(start).second)
        seen[start] = true;
    int weakest = start;
    for (int table = firmestWait(start).second; table != start; table = firmestWait(table).second)
        weakest = firmestWait(table).first < firmestWait(weakest).first ? table : weakest;
    return weakest;
}

bool looksLikeLookup(const Table& table, double largestChild) {
    static const std::vector<std::string> lists =
        wordsOf("type kind status state category region country nation province currency language locale role genre "
                "level priority unit method reason colour color code lookup gender timezone");
    static const std::vector<std::string> things =
        wordsOf("user customer account member person people order item product post event message document session");
    constexpr double mostRows = 1000;
    if (table.rows > mostRows)
        return false;
    const std::string noun = nounOf(table.name);
    if (std::ranges::count(lists, noun) > 0)
        return true;
    const auto described = std::ranges::count_if(table.columns, [](const Column& c) { return !c.type.isTemporal(); });
    const bool widelyShared = !table.rows || largestChild == 0 || largestChild >= 10 * *table.rows;
    return described <= 2 && table.primaryKey.size() == 1 && widelyShared && std::ranges::count(things, noun) == 0;
}

} // namespace

std::vector<int> parentsFirst(const Schema& schema) {
    const int count = static_cast<int>(schema.tables.size());
    std::vector<std::vector<int>> children(count);
    std::vector<int> waiting(count);
    for (int table = 0; table < count; ++table) {
        for (const ForeignKey& key : schema.tables[table].foreignKeys) {
            if (hasColumns(key) && key.table != table) {
                children[key.table].push_back(table);
                ++waiting[table];
            }
        }
    }
    std::vector<int> order;
    std::vector<bool> placed(count);
    const auto place = [&](int table) {
        placed[table] = true;
        order.push_back(table);
    };
    for (int table = 0; table < count; ++table) {
        if (waiting[table] == 0)
            place(table);
    }
    for (int next = 0, unplaced = 0; next < count; ++next) {
        if (next == std::ssize(order)) {
            while (placed[unplaced])
                ++unplaced;
            place(weakestInCycle(schema, placed, unplaced));
        }
        for (const int child : children[order[next]]) {
            if (--waiting[child] == 0 && !placed[child])
                place(child);
        }
    }
    return order;
}

std::vector<bool> findLookupTables(const Schema& schema) {
    std::vector<double> largestChild(schema.tables.size(), -1);
    for (const Table& table : schema.tables) {
        for (const ForeignKey& key : table.foreignKeys) {
            if (&schema.tables[key.table] != &table)
                largestChild[key.table] = std::max(largestChild[key.table], table.rows.value_or(0));
        }
    }
    std::vector<bool> lookups(schema.tables.size());
    for (const int index : parentsFirst(schema)) {
        const Table& table = schema.tables[index];
        const auto staysSmall = [&](const ForeignKey& key) {
            return key.table == index || lookups[key.table] || table.anyNullable(key.columns);
        };
        lookups[index] = largestChild[index] >= 0 && std::ranges::all_of(table.foreignKeys, staysSmall) &&
                         looksLikeLookup(table, largestChild[index]);
    }
    return lookups;
}

std::vector<std::vector<int>> minimalKeys(const Table& table) {
    std::vector<std::vector<int>> keys{table.identity()};
    for (const Index& index : table.indexes) {
        if (!index.unique || index.columns.empty() ||
            std::ranges::any_of(keys, [&](const auto& key) { return containsAll(index.columns, key); }))
            continue;
        std::erase_if(keys, [&](const auto& key) { return containsAll(key, index.columns); });
        keys.push_back(index.columns);
    }
    return keys;
}

} // namespace rowsmith
