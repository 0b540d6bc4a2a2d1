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

struct Sample::Indexes {
    struct Entry {
        std::once_flag built;
        std::optional<RowIndex> index;
    };

    std::mutex mutex;
    std::vector<std::map<std::vector<int>, Entry>> tables;
};

Sample::Sample(Shared<Schema> schema, std::vector<std::vector<Row>> tables)
    : schema_(std::move(schema)), tables_(std::move(tables)), indexes_(std::make_unique<Indexes>()) {
    tables_.resize(schema_->tables.size());
    indexes_->tables.resize(tables_.size());
}

Sample::~Sample() = default;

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
        visit(tables_[table][position]);
}

const RowIndex& Sample::index(int table, const std::vector<int>& columns) const {
    std::unique_lock lock(indexes_->mutex);
    Indexes::Entry& entry = indexes_->tables.at(table)[columns];
    lock.unlock();
    std::call_once(entry.built, [&] { entry.index.emplace(schema_->tables[table], tables_[table], columns); });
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
