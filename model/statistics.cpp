#include "model/statistics.h"

#include "model/assume/column_defaults.h"
#include "model/assume/table_roles.h"

#include <algorithm>
#include <cmath>

namespace rowsmith {
namespace {

constexpr double lookupRows = 50;
constexpr double ordinaryRows = 100'000;
constexpr double largestAssumedRows = 1e9;
constexpr double assumedFanOut = 10;

/// What one table's statistics are worked out from.
struct Workings {
    std::vector<Limits> limits;
    std::vector<Meaning> meanings;
    std::vector<bool> foreign;
    std::vector<std::vector<int>> keys;
};

class Completer {
public:
    explicit Completer(const Schema& schema)
        : schema_(schema), lookups_(findLookupTables(schema)), workings_(schema.tables.size()) {
        result_.tables.resize(schema.tables.size());
    }

    Statistics run() {
        const std::vector<int> order = parentsFirst(schema_);
        // Every table has a first version before any follows a foreign key, which in a cycle leads forwards.
        for (const int table : order)
            begin(table);
        for (const int table : order) {
            for (const ForeignKey& key : schema_.tables[table].foreignKeys)
                follow(table, key);
            for (const std::vector<int>& key : workings_[table].keys)
                makeRoom(table, key);
            TableStatistics& own = result_.tables[table];
            for (int i = 0; i < std::ssize(own.columns); ++i)
                settleColumn(own.columns[i], schema_.tables[table].column(i), workings_[table].limits[i], own.rows);
        }
        return std::move(result_);
    }

private:
    double assumedRows(int index) const {
        const Table& table = schema_.tables[index];
        const Workings& workings = workings_[index];
        double rows = lookups_[index] ? lookupRows : ordinaryRows;
        for (const ForeignKey& key : table.foreignKeys) {
            const double parents = hasColumns(key) ? result_.tables[key.table].rows : 0;
            // Fan-outs shrink with depth, or a chain of ten tables would end in trillions of rows.
            const double fanOut = lookups_[index] ? 4 : parents < 5e6 ? assumedFanOut : 2;
            if (!lookups_[index] || lookups_[key.table])
                rows = std::max(rows, std::min(parents * fanOut, largestAssumedRows));
        }
        for (const std::vector<int>& key : workings.keys) {
            double room = 1;
            for (const int column : key) {
                double choices = workings.limits[column].capacity(table.column(column).type);
                for (const ForeignKey& foreign : table.foreignKeys) {
                    if (const double parents = result_.tables[foreign.table].rows;
                        parents > 0 && std::ranges::count(foreign.columns, column) > 0)
                        choices = std::min(choices, parents);
                }
                room *= choices;
            }
            if (!table.anyNullable(key) || key == table.primaryKey)
                rows = std::min(rows, key.size() > 1 ? std::ceil(room / 4) : room);
        }
        for (const ForeignKey& key : table.foreignKeys) {
            if (const double parents = result_.tables[key.table].rows; parents > 0 && table.isUnique(key.columns))
                rows = std::min(rows, parents);
        }
        return rows;
    }

    void begin(int index) {
        const Table& table = schema_.tables[index];
        Workings& workings = workings_[index];
        workings.limits = limitsOf(table, schema_.dialect);
        workings.keys = minimalKeys(table);
        workings.foreign.resize(workings.limits.size());
        for (const ForeignKey& key : table.foreignKeys) {
            for (const int column : key.columns)
                workings.foreign[column] = hasColumns(key);
        }
        TableStatistics& own = result_.tables[index];
        own.rows = table.rows ? std::max(0.0, *table.rows) : assumedRows(index);
        own.columns.reserve(workings.limits.size());
        workings.meanings.reserve(workings.limits.size());
        for (int i = 0; i < std::ssize(workings.limits); ++i) {
            workings.meanings.push_back(meaningOf(table, table.column(i)));
            own.columns.push_back(assumeColumn(table.column(i), workings.limits[i], workings.meanings[i], own.rows));
        }
        for (const std::vector<int>& key : workings.keys) {
            if (key.size() > 1)
                continue;
            const Column& column = table.column(key.front());
            ColumnStatistics& statistics = own.columns[key.front()];
            statistics.distinct = filledRows(index, key.front());
            statistics.rising |= column.type.isInteger() && key == table.primaryKey;
            if (statistics.rising && column.type.isNumber() && !column.facts.highest)
                statistics.highest = statistics.lowest;
            settleColumn(statistics, column, workings.limits[key.front()], own.rows);
        }
    }

    double filledRows(int table, int column) const {
        return std::max(1.0, result_.tables[table].rows * (1 - result_.tables[table].columns[column].nullShare));
    }

    void follow(int index, const ForeignKey& key) {
        if (!hasColumns(key))
            return;
        const Table& table = schema_.tables[index];
        TableStatistics& own = result_.tables[index];
        const TableStatistics& parent = result_.tables[key.table];
        const bool oneToOne = table.isUnique(key.columns, true);
        for (size_t i = 0; i < key.columns.size(); ++i) {
            const int position = key.columns[i];
            const ColumnFacts& facts = table.column(position).facts;
            const ColumnStatistics referred = parent.columns[key.references[i]];
            ColumnStatistics& column = own.columns[position];
            if (workings_[index].limits[position].nullable && !facts.nullShare && own.rows > 0 &&
                (oneToOne || parent.rows == 0))
                column.nullShare = std::max(column.nullShare, 1 - parent.rows / own.rows);
            const double filled = filledRows(index, position);
            const double assumed =
                oneToOne && referred.distinct >= parent.rows ? filled : distinctAmong(filled, referred.distinct);
            column.distinct = std::min(
                facts.distinct && !table.isUnique({position}, true) ? std::max(1.0, *facts.distinct) : assumed, filled);
            if (key.enforced || !facts.distinct)
                column.distinct = std::min(column.distinct, referred.distinct);
            column.width = facts.width.value_or(referred.width);
            column.lowest = facts.lowest.value_or(referred.lowest);
            column.highest = std::max(column.lowest, facts.highest.value_or(referred.highest));
            column.rising = false;
        }
    }

    /// The most rows that share the rest of the key, where its skew is known; else 0.
    double largestGroup(int index, const std::vector<int>& key, int counter) const {
        double share = 1;
        for (const int column : key)
            share = column == counter
                        ? share
                        : std::min(share, schema_.tables[index].column(column).facts.topShare.value_or(0));
        return share * result_.tables[index].rows;
    }

    /// Shares a composite key's rows out over its columns of which nothing is known.
    void makeRoom(int index, const std::vector<int>& key) {
        if (key.size() < 2)
            return;
        const Table& table = schema_.tables[index];
        const Workings& workings = workings_[index];
        TableStatistics& own = result_.tables[index];
        std::vector<int> open;
        std::vector<int> settled;
        for (const int column : key) {
            const bool known = workings.foreign[column] || table.column(column).facts.distinct ||
                               own.columns[column].counts || table.column(column).generated ||
                               table.isUnique({column}, true);
            (known ? settled : open).push_back(column);
        }
        double wanted = std::max(1.0, own.rows / distinctCombinations(schema_, result_, index, settled));
        for (const int position : open) {
            const Column& column = table.column(position);
            ColumnStatistics& statistics = own.columns[position];
            const Limits& limits = workings.limits[position];
            const Meaning meaning = workings.meanings[position];
            const auto later = static_cast<double>(open.end() - std::ranges::find(open, position) - 1);
            const bool inIdentity = &key == &workings.keys.front() && key == table.identity();
            const bool numbers =
                column.type.isInteger() && limits.choices.empty() && !column.facts.highest &&
                (meaning == Meaning::Other || meaning == Meaning::Reference || meaning == Meaning::Quantity);
            if (later > 0 && inIdentity) {
                const double share = position == open.front() && settled.empty()
                                         ? wanted / std::pow(assumedFanOut, later)
                                         : std::min(wanted, assumedFanOut);
                statistics.distinct = numbers ? std::ceil(share) : std::min(statistics.distinct, std::ceil(share));
            } else if (later == 0 && numbers && (inIdentity || meaning != Meaning::Reference)) {
                statistics.counts = true;
                statistics.distinct =
                    std::ceil(std::max(wanted + std::sqrt(wanted), largestGroup(index, key, position)));
            } else if (later == 0) {
                statistics.distinct = std::max(statistics.distinct, std::ceil(2 * wanted));
            }
            statistics.distinct =
                std::min({statistics.distinct, filledRows(index, position), limits.capacity(column.type)});
            if (numbers && (inIdentity || statistics.counts))
                statistics.highest = statistics.lowest;
            wanted = std::max(1.0, wanted / statistics.distinct);
        }
        // The last column may be too narrow, as a flag is. Then the others make up for it.
        for (const int position : open) {
            double& distinct = own.columns[position].distinct;
            const double raised =
                std::min({std::ceil(distinct * (wanted > 1 ? 1.5 * wanted : 1)), filledRows(index, position),
                          workings.limits[position].capacity(table.column(position).type)});
            wanted = wanted * distinct / raised;
            distinct = raised;
        }
    }

    const Schema& schema_;
    std::vector<bool> lookups_;
    std::vector<Workings> workings_;
    Statistics result_;
};

} // namespace

Statistics completeStatistics(const Schema& schema) {
    return Completer(schema).run();
}

} // namespace rowsmith
