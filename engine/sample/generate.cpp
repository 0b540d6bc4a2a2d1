#include "engine/sample/generate.h"

#include "engine/sample/sizes.h"
#include "engine/sample/skeleton.h"
#include "model/facts.h"
#include "model/parallel.h"

#include <algorithm>

namespace rowsmith {
namespace {

constexpr size_t batchRows = 4096;

struct Batch {
    int table = 0;
    size_t begin = 0;
};

void spell(const Skeleton& skeleton, const Batch& batch, std::vector<Row>& rows) {
    const TableCodes& codes = skeleton.tables[batch.table];
    for (size_t row = batch.begin; row < std::min(codes.rows, batch.begin + batchRows); ++row) {
        rows[row].reserve(codes.columns.size());
        for (int column = 0; column < std::ssize(codes.columns); ++column) {
            const Code code = codes.columns[column][row];
            rows[row].push_back(code == nullCode ? Value{} : skeleton.domains.value(batch.table, column, code));
        }
    }
}

} // namespace

std::vector<std::vector<Row>> generateRows(const Schema& schema, const SampleOptions& options,
                                           const Progress& progress) {
    constexpr std::string_view stage = "Generating rows";
    progress.report(stage, 0);
    Schema shrunk = schema;
    resizeTables(shrunk, sampleSizes(schema, completeStatistics(schema), options.rows));
    const Statistics statistics = completeStatistics(shrunk);
    const Domains domains(shrunk, statistics, options.seed);
    Skeleton skeleton{shrunk, statistics, domains};
    buildSkeleton(skeleton, options.seed, progress);

    std::vector<std::vector<Row>> tables;
    std::vector<Batch> batches;
    for (const TableCodes& codes : skeleton.tables) {
        for (size_t begin = 0; begin < codes.rows; begin += batchRows)
            batches.push_back({static_cast<int>(tables.size()), begin});
        tables.emplace_back(codes.rows);
    }
    forEachInParallel(batches.size(), progress, stage,
                      [&](size_t i) { spell(skeleton, batches[i], tables[batches[i].table]); });
    return tables;
}

} // namespace rowsmith
