#include "engine/sample/sample.h"

#include "engine/sample/generate.h"
#include "engine/sample/row_index.h"
#include "engine/sample/thin.h"
#include "model/row_file.h"

#include <fmt/core.h>

#include <map>
#include <mutex>
#include <optional>

namespace rowsmith {

struct Sample::Part {
    struct Entry {
        std::once_flag built;
        std::optional<RowIndex> index;
    };

    explicit Part(std::vector<Row> all) : rows(std::move(all)) {}

    std::vector<Row> rows;
    std::mutex mutex;
    std::map<std::vector<int>, Entry> indexes;
};

Sample::Sample(Shared<Schema> schema, std::vector<std::vector<Row>> tables) : schema_(std::move(schema)) {
    tables.resize(schema_->tables.size());
    for (std::vector<Row>& rows : tables)
        tables_.push_back(std::make_shared<Part>(std::move(rows)));
}

Sample::Sample(const Sample& base, std::map<int, std::vector<Row>> replaced)
    : schema_(base.schema_), tables_(base.tables_) {
    for (auto& [table, rows] : replaced)
        tables_.at(table) = std::make_shared<Part>(std::move(rows));
}

Sample::~Sample() = default;

const std::vector<Row>& Sample::rows(int table) const {
    return tables_.at(table)->rows;
}

int64_t Sample::rowCount(int table) const {
    return std::ssize(rows(table));
}

void Sample::forEachRow(int table, const Visitor& visit) const {
    for (const Row& row : rows(table))
        visit(row);
}

void Sample::forEachMatch(int table, const std::vector<int>& columns, std::span<const Value> values,
                          const Visitor& visit) const {
    for (const uint32_t position : index(table, columns).find(values))
        visit(tables_[table]->rows[position]);
}

const RowIndex& Sample::index(int table, const std::vector<int>& columns) const {
    Part& part = *tables_.at(table);
    std::unique_lock lock(part.mutex);
    Part::Entry& entry = part.indexes[columns];
    lock.unlock();
    std::call_once(entry.built, [&] { entry.index.emplace(schema_->tables[table], part.rows, columns); });
    return *entry.index;
}

std::shared_ptr<const Sample> makeSample(const Project& project, const SampleOptions& options,
                                         const Progress& progress) {
    if (options.rows < 1 || options.rows > SampleOptions::mostRows)
        throw InputError(
            fmt::format("A sample holds from 1 to {} rows, not {}", SampleOptions::mostRows, options.rows));
    if (project.rowFile.empty())
        return std::make_shared<Sample>(project.schema, generateRows(*project.schema, options, progress));
    const RowFile source(project.rowFile, *project.schema);
    return std::make_shared<Sample>(project.schema, thinRows(*project.schema, source, options, progress));
}

} // namespace rowsmith
