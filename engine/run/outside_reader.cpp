#include "engine/run/outside_reader.h"

#include "engine/outside/relational_backend.h"
#include "engine/outside/search_backend.h"
#include "engine/run/row_filter.h"
#include "model/error.h"

#include <fmt/core.h>

#include <utility>

namespace rowsmith {

OutsideReader::OutsideReader(const Layout& layout, int table, const Access& access, std::span<const Value> operands,
                             OutsideBackends backends)
    : layout_(layout), table_(table), access_(access), backends_(backends) {
    const auto testsOf = [&](const std::vector<const Predicate*>& predicates) {
        std::vector<ValueTest> tests;
        tests.reserve(predicates.size());
        for (const Predicate* predicate : predicates)
            tests.push_back(valueTest(layout.schema->tables[table], *predicate, operands));
        return tests;
    };
    condition_.all = testsOf(access.outside.predicates);
    for (const auto& branch : access.outside.alternatives)
        condition_.any.push_back(testsOf(branch));
}

void OutsideReader::addDriver(const Row& driver) {
    const Table& table = layout_.schema->tables[table_];
    const OutsideRequest& request = access_.outside;
    auto name = joinKey(driver, request.driverColumns, table, request.drivenColumns);
    if (!name || !sentKeys_.insert(std::move(*name)).second)
        return;
    Row& key = keys_.emplace_back();
    for (size_t i = 0; i < request.drivenColumns.size(); ++i)
        key.push_back(fitValue(driver[request.driverColumns[i]], table.column(request.drivenColumns[i]).type).value());
}

void OutsideReader::forget() {
    sentKeys_.clear();
    asked_ = false;
}

bool OutsideReader::read(int64_t pageRows, const RowCursor::Visitor& visit, const Progress& progress) {
    if (access_.driver >= 0 ? !keys_.empty() : !std::exchange(asked_, true))
        cursor_ = open();
    if (cursor_ && !cursor_->read(access_.paged ? pageRows : 0, visit, cost_, progress))
        cursor_.reset();
    return access_.paged && cursor_ != nullptr;
}

std::unique_ptr<RowCursor> OutsideReader::open() {
    const Schema& schema = *layout_.schema;
    const OutsideRequest& request = access_.outside;
    if (access_.kind == AccessKind::Search) {
        const SearchIndexLayout& index = layout_.searchIndexes[request.searchIndex];
        return searchOf(backends_, index).search(schema, index, condition_);
    }
    return relationalOf(backends_, schema.tables[table_])
        .select(schema, {.table = table_,
                         .columns = access_.feeds.front().columns,
                         .condition = condition_,
                         .keyColumns = request.drivenColumns,
                         .keys = std::exchange(keys_, {}),
                         .order = request.order});
}

SearchBackend& searchOf(OutsideBackends backends, const SearchIndexLayout& index) {
    if (!backends.search)
        throw InputError(fmt::format("It needs the search index {}, but no search engine was given.", index.name));
    return *backends.search;
}

RelationalBackend& relationalOf(OutsideBackends backends, const Table& table) {
    if (!backends.relational)
        throw InputError(fmt::format("{} stays in SQL, but no SQL database was given.", table.name));
    return *backends.relational;
}

} // namespace rowsmith
