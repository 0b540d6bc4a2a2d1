#include "engine/outside/open_relational.h"

#include "engine/outside/server_relational.h"
#include "engine/outside/sqlite_select.h"
#include "engine/outside/stored_columns.h"
#include "engine/outside/stored_table.h"
#include "model/import/sqlite_file.h"

#include <filesystem>
#include <numeric>

namespace rowsmith {
namespace {

class FileRelational final : public ReadOnlyRelational {
public:
    explicit FileRelational(const std::filesystem::path& file)
        : place_(file.string()), file_(file), stored_(file_.readSchema().schema), run_(sqliteRunner(file_.database())) {
        // The file's owner could not write to it for as long as the transaction lasted.
        sqlite::Query(file_.database(), "COMMIT").run();
        sqlite::Query encoding(file_.database(), "PRAGMA encoding");
        utf8_ = encoding.next() && displayText(encoding.value(0)) == "UTF-8";
    }

    std::unique_ptr<RowCursor> select(const Schema& schema, TableRequest request) override {
        const Table& declared = schema.tables[request.table];
        const StoredTable found = findStored(schema, request.table, stored_, place_);
        const Table& stored = stored_.tables[found.table];
        SqlTable table{.place = place_, .from = sqlite::quoteName(stored.name), .indexed = found.indexed};
        for (size_t i = 0; i < declared.columns.size(); ++i) {
            SqlColumn& column =
                table.columns.emplace_back(fileColumn(stored.columns[found.columns[i]], declared.columns[i]));
            // UTF-16 has other bytes, which sort otherwise.
            if (!utf8_ && !column.searched.empty())
                column.ranged = column.searched = "";
        }
        return makeSqlCursor(std::move(table), declared, std::move(request), run_);
    }

private:
    std::string place() const override { return place_; }

    std::string place_;
    SqliteFile file_;
    Schema stored_;
    SqlRunner run_;
    bool utf8_ = true;
};

} // namespace

std::unique_ptr<RelationalBackend> openRelational(std::string_view address, const Progress& progress) {
    if (isDatabaseUrl(address))
        return openServer(std::string(address), progress);
    std::error_code ignored;
    if (std::filesystem::is_regular_file(address, ignored))
        return std::make_unique<FileRelational>(address);
    // It may be a mistyped URL, with its password.
    const bool plainPath = address.find_first_of(":@=") == std::string_view::npos;
    throw InputError(plainPath && !address.empty() ? std::string(address) : "The database's address",
                     "there is no such SQLite file. A server's address is like postgresql://user@host/database");
}

void checkTables(RelationalBackend& database, const Schema& schema, const std::vector<int>& tables,
                 const Progress& progress) {
    for (const int table : tables) {
        TableRequest request{table, std::vector<int>(schema.tables[table].width()), {{ValueTest{}}}};
        std::iota(request.columns.begin(), request.columns.end(), 0);
        Cost cost;
        database.select(schema, std::move(request))->read(1, [](const Row&) {}, cost, progress);
    }
}

} // namespace rowsmith
