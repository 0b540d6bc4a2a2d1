#include "engine/outside/constraint_violation.h"
#include "engine/outside/relational_backend.h"
#include "engine/outside/sqlite_select.h"
#include "model/wording.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include <algorithm>
#include <map>

namespace rowsmith {
namespace {

std::string columnList(const std::vector<int>& columns, std::string_view after = "", std::string_view between = ", ") {
    std::vector<std::string> names(columns.size());
    std::ranges::transform(columns, names.begin(), [&](int column) { return fmt::format("c{}{}", column, after); });
    return joined(names, between);
}

/// The columns of each index, with whether it is unique.
std::map<std::vector<int>, bool> indexesOf(const Table& table) {
    std::map<std::vector<int>, bool> indexes{{table.identity(), true}};
    for (const Index& index : table.indexes)
        indexes[index.columns] |= index.unique;
    for (const ForeignKey& key : table.foreignKeys)
        indexes.try_emplace(key.columns, false);
    indexes.erase(std::vector<int>{});
    return indexes;
}

/// Its columns have no types, so that values stay as they were fitted.
class SqliteTables final : public EmbeddedRelational {
public:
    SqliteTables() : run_(sqliteRunner(database_)) {
        // Temporary tables stay in the cache while they fit, and then go to a file that has no name.
        database_.execute("PRAGMA temp_store = FILE; PRAGMA temp.cache_size = -131072");
    }

    void load(const Schema& schema, int index, const RowSource& rows, const Progress& progress) override {
        const Table& table = schema.tables[index];
        SqlTable stored{.place = "The embedded SQL database", .from = fmt::format("t{}", index), .fitted = true};
        std::vector<std::string> definitions;
        for (int number = 0; number < table.width(); ++number) {
            const Column& column = table.column(number);
            const std::string name = columnList({number});
            definitions.push_back(name + collateClause(column, true));
            const std::string ordered = column.collation.linguistic ? name + collateClause(column, false) : name;
            stored.columns.push_back(
                {name, name, name, ordered, ordered, column.type.kind == TypeKind::Text ? name : ""});
        }
        allOrNothing([&] {
            database_.execute(
                fmt::format("DROP TABLE IF EXISTS {0}; CREATE TEMP TABLE {0} ({1})", stored.from, joined(definitions)));
            sqlite::Query insert = insertInto(table, index);
            rows.forEachRow(index, [&](const Row& row) {
                progress.check();
                insert.run(row);
            });
            for (const auto& [columns, unique] : indexesOf(table)) {
                progress.check();
                stored.indexed.push_back(columns.front());
                keepingKeys(table, [&, &columns = columns, unique = unique] {
                    database_.execute(fmt::format("CREATE {} INDEX i{}_{} ON {} ({})", unique ? "UNIQUE" : "", index,
                                                  stored.indexed.size(), stored.from, columnList(columns)));
                });
            }
        });
        tables_[index] = std::move(stored);
    }

    std::unique_ptr<RowCursor> select(const Schema& schema, TableRequest request) override {
        const int table = request.table;
        return makeSqlCursor(loaded(schema, table), schema.tables[table], std::move(request), run_);
    }

    void checkWritable() const override {}

    /// Keys are to hold afterwards and not in between, so every old row goes before any new one comes.
    void apply(const Schema& schema, std::span<const TableChange> changes) override {
        allOrNothing([&] {
            std::map<int, sqlite::Query> removals;
            std::map<int, std::vector<Row>> written;
            for (const TableChange& change : changes) {
                const Table& table = schema.tables[change.table];
                const std::string& name = loaded(schema, change.table).from;
                if (!change.before) {
                    written[change.table].push_back(change.after.value());
                    continue;
                }
                const std::vector<int> identity = table.identity();
                const std::string sql =
                    fmt::format("DELETE FROM {} WHERE {} RETURNING *", name, columnList(identity, " IS ?", " AND "));
                sqlite::Query& removal = removals.try_emplace(change.table, database_, sql).first->second;
                removal.start(project(*change.before, identity));
                while (removal.next()) {
                    if (!change.after)
                        continue;
                    Row& row = written[change.table].emplace_back(removal.row());
                    for (const int column : change.columns)
                        row[column] = (*change.after)[column];
                }
            }
            for (const auto& [table, rows] : written) {
                sqlite::Query insert = insertInto(schema.tables[table], table);
                for (const Row& row : rows)
                    keepingKeys(schema.tables[table], [&] { insert.run(row); });
            }
        });
    }

    void setSequence(int table, int column, int64_t lastId) override { lastIds_[{table, column}] = lastId; }

    int64_t drawIds(const Schema& /*schema*/, int table, int column, int64_t count) override {
        return (lastIds_[{table, column}] += count) - count + 1;
    }

private:
    const SqlTable& loaded(const Schema& schema, int table) const {
        const auto found = tables_.find(table);
        if (found == tables_.end())
            throw InputError("The embedded SQL database", "it has no table " + schema.tables[table].name);
        return found->second;
    }

    sqlite::Query insertInto(const Table& table, int index) const {
        return {database_,
                fmt::format("INSERT INTO t{} VALUES ({})", index, joined({static_cast<size_t>(table.width()), "?"}))};
    }

    void allOrNothing(const std::function<void()>& work) {
        database_.execute("BEGIN");
        try {
            work();
            database_.execute("COMMIT");
        } catch (...) {
            // A full disk has rolled it back already.
            if (sqlite3_get_autocommit(database_.handle()) == 0)
                database_.execute("ROLLBACK");
            throw;
        }
    }

    void keepingKeys(const Table& table, const std::function<void()>& work) const {
        try {
            work();
        } catch (const InputError& error) {
            // SQLite ends its message with the key's columns: "t0.c1, t0.c2".
            const std::string message = error.what();
            if (!message.starts_with("UNIQUE"))
                throw;
            std::vector<int> key;
            for (size_t at = message.find(".c"); at != std::string::npos; at = message.find(".c", at + 1))
                key.push_back(std::stoi(message.substr(at + 2)));
            throw ConstraintViolation(
                fmt::format("{} has a row with this {} already.", table.name, listed(table.columnNames(key))));
        }
    }

    sqlite::Database database_;
    SqlRunner run_;
    std::map<int, SqlTable> tables_;
    std::map<std::pair<int, int>, int64_t> lastIds_;
};

} // namespace

std::unique_ptr<EmbeddedRelational> makeEmbeddedRelational() {
    return std::make_unique<SqliteTables>();
}

} // namespace rowsmith
