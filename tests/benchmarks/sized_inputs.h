#pragma once

#include "model/file/files.h"
#include "tests/benchmarks/large_schema.h"
#include "tests/checks/careless_design.h"

namespace rowsmith {

/// The usual size of a job, or a multiple of it.
struct JobSize {
    int factor = 1;

    int tables() const { return 100 * factor; }
    int statements() const { return 200 * factor; }
    int sampleRows() const { return 50'000 * factor; }
};

constexpr std::array jobSizes{JobSize{1}, JobSize{10}};

/// Writes schema.sql, queries.sql and rows.txt, as a user would bring them.
inline void writeInputs(const std::filesystem::path& folder, JobSize size) {
    testing::Dice dice(1);
    writeFile(folder / "schema.sql", scriptOf(size.tables(), dice));
    const Schema schema = schemaOf(size.tables());
    std::string rows;
    for (const Table& table : schema.tables)
        rows += fmt::format("{} {:.0f}\n", table.name, table.rows.value_or(0));
    writeFile(folder / "rows.txt", rows);
    std::string queries;
    for (const Statement& each : randomWorkload(schema, size.statements(), 1).statements)
        queries += fmt::format("-- name: {}\n-- rate: {}/s\n{};\n", each.name, each.rate, each.sql);
    writeFile(folder / "queries.sql", queries);
}

} // namespace rowsmith
