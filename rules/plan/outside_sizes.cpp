#include "rules/plan/cost.h"
#include "rules/plan/sizes.h"

namespace rowsmith {
namespace {

double meanBytes(const TableStatistics& table, const std::vector<int>& columns) {
    double bytes = 0;
    for (const int column : columns)
        bytes += (1 - table.columns[column].nullShare) * table.columns[column].width;
    return bytes;
}

} // namespace

SearchIndexSize estimateSize(const Scenario& scenario, const SearchIndexLayout& index) {
    if (index.columns.empty())
        return {};
    const Table& table = scenario.schema->tables[index.table];
    const TableStatistics& statistics = scenario.statistics.tables[index.table];
    // A text is indexed whole and by each run of three characters.
    constexpr double documentBytes = 40;
    constexpr double textGrowth = 3;
    double bytes = documentBytes + meanBytes(statistics, table.identity());
    for (const int column : index.columns)
        bytes += meanBytes(statistics, {column}) * (table.column(column).type.kind == TypeKind::Text ? textGrowth : 1);

    const double cells =
        static_cast<double>(index.columns.size()) * (cellFrameBytes + meanBytes(statistics, table.identity()));
    const double readBytes = statistics.rows * (cells + meanBytes(statistics, index.columns));
    const Cost transfer{.rowsScanned = statistics.rows,
                        .blockBytes = readBytes,
                        .resultBytes = readBytes,
                        .searchCommits = 1,
                        .documentsWritten = statistics.rows};
    return {statistics.rows, statistics.rows * bytes, clusterMs(transfer, scenario.hardware, scenario.missShare)};
}

double relationalBytes(const Scenario& scenario, int table) {
    // PostgreSQL's row header with its pointer, and those of an index entry.
    constexpr double rowFrameBytes = 28;
    constexpr double entryFrameBytes = 12;
    const Table& source = scenario.schema->tables[table];
    const TableStatistics& statistics = scenario.statistics.tables[table];
    double bytes = rowFrameBytes + entryFrameBytes + meanBytes(statistics, source.identity());
    for (int column = 0; column < std::ssize(source.columns); ++column)
        bytes += meanBytes(statistics, {column});
    for (const Index& index : source.indexes)
        bytes += entryFrameBytes + meanBytes(statistics, index.columns);
    return statistics.rows * bytes;
}

} // namespace rowsmith
