#include "model/assume/meaning.h"
#include "model/assume/table_roles.h"
#include "model/facts.h"
#include "model/statistics.h"

#include <algorithm>
#include <cmath>

namespace rowsmith {
namespace {

/// For each column, whether a key or a foreign key decides how many values it has.
std::vector<bool> structuralColumns(const Table& table) {
    std::vector<bool> structural(table.width());
    for (const int column : table.identity())
        structural[column] = !isCategorical(meaningOf(table, table.column(column)));
    for (const ForeignKey& key : table.foreignKeys) {
        for (const int column : key.columns)
            structural[column] = true;
    }
    return structural;
}

/// The schema with no distinct counts on its keys, so that its statistics show how they follow the rows.
Schema withoutKeyFacts(const Schema& schema) {
    Schema bare = schema;
    for (Table& table : bare.tables) {
        const std::vector<bool> structural = structuralColumns(table);
        for (size_t i = 0; i < table.columns.size(); ++i) {
            if (structural[i])
                table.columns[i].facts = {.nullShare = table.columns[i].facts.nullShare};
        }
        table.combinations.clear();
    }
    return bare;
}

/// How many equally likely values there must be for `distinct` of them to turn up among `draws` rows.
double choicesBehind(double distinct, double draws) {
    double low = distinct;
    double high = 100 * draws;
    for (int step = 0; step < 30; ++step) {
        const double middle = std::sqrt(low * high);
        (distinctAmong(draws, middle) < distinct ? low : high) = middle;
    }
    return low;
}

double plainGrowth(const Table& table, const Column& column, double filled, double rowGrowth) {
    const double distinct = std::max(1.0, *column.facts.distinct);
    const Meaning meaning = meaningOf(table, column);
    // Names and amounts come from a stock that more rows use up, and their repeats tell how large it is.
    const bool fromStock = meaning == Meaning::FirstName || meaning == Meaning::LastName || meaning == Meaning::City ||
                           meaning == Meaning::PostCode || (column.type.isNumber() && meaning != Meaning::Reference);
    if (fromStock && distinct < 0.9 * filled)
        return distinctAmong(filled * rowGrowth, choicesBehind(distinct, filled)) / distinct;
    // PostgreSQL's ANALYZE draws the same line: beyond a tenth of the rows, a count is taken to grow with them.
    if (meaning == Meaning::Reference || (distinct > filled / 10 && !isCategorical(meaning)))
        return rowGrowth;
    return std::min(1.0, filled * rowGrowth / distinct);
}

void grow(ColumnFacts& facts, double growth) {
    const double before = std::max(1.0, *facts.distinct);
    facts.distinct = std::max(std::min(1.0, *facts.distinct), std::round(*facts.distinct * growth));
    if (!facts.topShare || growth <= 1)
        return;
    // Under Zipf's law with exponent s, the commonest of n values has a share of about n^(s - 1).
    const double exponent =
        before < 2 ? 0 : std::clamp(std::log(std::max(1.0, *facts.topShare * before)) / std::log(before), 0.0, 1.0);
    *facts.topShare *= std::pow(growth, exponent - 1);
}

} // namespace

void resizeTables(Schema& schema, std::span<const double> rows) {
    Schema bare = withoutKeyFacts(schema);
    const Statistics before = completeStatistics(bare);
    for (size_t i = 0; i < rows.size(); ++i)
        bare.tables.at(i).rows = rows[i];
    const Statistics after = completeStatistics(bare);
    for (int index = 0; index < std::ssize(rows); ++index) {
        Table& table = schema.tables[index];
        const TableStatistics& old = before.tables[index];
        const std::vector<bool> structural = structuralColumns(table);
        std::vector<double> growths(structural.size(), 1);
        for (int i = 0; i < std::ssize(table.columns) && old.rows > 0; ++i) {
            Column& column = table.columns[i];
            if (!column.facts.distinct)
                continue;
            const double filled = old.rows * (1 - old.columns[i].nullShare);
            growths[i] = structural[i] || table.isUnique({i}, true)
                             ? after.tables[index].columns[i].distinct / old.columns[i].distinct
                             : plainGrowth(table, column, filled, rows[index] / old.rows);
            grow(column.facts, growths[i]);
        }
        for (CombinationFact& fact : table.combinations) {
            double growth = 1;
            for (const int column : fact.columns)
                growth *= growths[column];
            if (std::ranges::all_of(fact.columns, [&](int column) { return structural[column]; }))
                growth = distinctCombinations(bare, after, index, fact.columns) /
                         distinctCombinations(bare, before, index, fact.columns);
            else if (old.rows > 0)
                growth =
                    std::clamp(growth, std::min(1.0, rows[index] / old.rows), std::max(1.0, rows[index] / old.rows));
            fact.distinct = std::clamp(std::round(fact.distinct * growth), 1.0, std::max(1.0, rows[index]));
        }
        table.rows = rows[index];
    }
}

void resizeSomeTables(Schema& schema, const std::map<int, double>& rows) {
    Schema declared = schema;
    for (const auto& [table, count] : rows)
        declared.tables.at(table).rows = count;
    std::vector<double> counts;
    for (const TableStatistics& table : completeStatistics(declared).tables)
        counts.push_back(table.rows);
    resizeTables(schema, counts);
    for (size_t i = 0; i < counts.size(); ++i)
        schema.tables[i].rows = declared.tables[i].rows;
}

void resizeTable(Schema& schema, int table, double rows) {
    resizeSomeTables(schema, {{table, rows}});
}

void scaleSchema(Schema& schema, double factor) {
    const std::vector<bool> lookups = findLookupTables(schema);
    std::vector<double> rows;
    for (const TableStatistics& table : completeStatistics(schema).tables)
        rows.push_back(lookups[rows.size()] ? table.rows : std::ceil(table.rows * factor));
    resizeTables(schema, rows);
}

} // namespace rowsmith
