#pragma once

#include "engine/outside/search_backend.h"

#include <vector>

namespace rowsmith::testing {

/// The rows of a schema's only table.
class ListedRows : public RowSource {
public:
    explicit ListedRows(std::vector<Row> rows) : rows_(std::move(rows)) {}

    int64_t rowCount(int) const override { return std::ssize(rows_); }
    void forEachRow(int, const Visitor& visit) const override {
        for (const Row& row : rows_)
            visit(row);
    }
    void forEachMatch(int, const std::vector<int>&, std::span<const Value>, const Visitor&) const override {
        throw std::logic_error("An index is built by reading every row");
    }

private:
    std::vector<Row> rows_;
};

/// All that the cursor has left, read `page` rows at a time.
inline std::vector<Row> rowsOf(RowCursor& cursor, int64_t page = 0) {
    std::vector<Row> rows;
    Cost cost;
    while (cursor.read(page, [&](Row row) { rows.push_back(std::move(row)); }, cost, {})) {
    }
    return rows;
}

/// The message of the InputError that the job throws, or "no error".
template <typename Job>
std::string errorOf(const Job& job) {
    try {
        job();
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

/// Shops with an id and a name, and an index of the names.
struct Shops {
    Schema schema{
        .tables = {
            {.name = "shop", .columns = {{"id", {TypeKind::BigInt}}, {"name", {TypeKind::Text}}}, .primaryKey = {0}}}};
    SearchIndexLayout index{"shop_search", 0, {1}};
    std::vector<Row> rows;

    explicit Shops(int64_t count) {
        for (int64_t id = 0; id < count; ++id)
            rows.push_back({id, "Shop " + std::to_string(id)});
    }
};

} // namespace rowsmith::testing
