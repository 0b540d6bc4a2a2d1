#include "model/row_file.h"

#include "model/error.h"
#include "model/row_file_format.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <numeric>

namespace rowsmith {
namespace {

constexpr int rowNumber = -1; ///< Stands for the rowid in a list of columns.

/// Where a table of the schema lies in the file.
struct StoredTable {
    std::string name;                 ///< Empty if the file lacks it.
    std::vector<std::string> columns; ///< An expression for each value of a Row.
    std::vector<bool> retyped;
    std::vector<int> all;
};

/// Match keys and row numbers, in a temporary file of its own.
struct MatchIndex {
    sqlite::Database scratch;
    sqlite::Query find{scratch, create(scratch)};
    /// A visitor that comes back for more needs statements of its own.
    std::vector<std::pair<sqlite::Query, sqlite::Query>> idle;

    static constexpr std::string_view findSql = "SELECT number FROM keys WHERE key = ?1 ORDER BY number";

    static std::string_view create(sqlite::Database& database) {
        database.execute("CREATE TEMP TABLE keys(key, number); PRAGMA temp.journal_mode = OFF; "
                         "PRAGMA temp.cache_size = -16000");
        return findSql;
    }
};

} // namespace

class RowFile::Reader {
public:
    Reader(const std::filesystem::path& file, Schema schema)
        : file_(file.string()), schema_(std::move(schema)), database_(file, sqlite::Database::Mode::Read) {
        // Outside a transaction, every lookup would lock the file and unlock it again.
        database_.execute("BEGIN");
        std::map<std::string, Listing> listings;
        sqlite::Query listed(database_, "SELECT table_name, column_name, type FROM rowsmith_columns ORDER BY rowid");
        while (listed.next()) {
            Listing& listing = listings[asciiLower(displayText(listed.value(0)))];
            listing.names.push_back(displayText(listed.value(1)));
            listing.types.push_back(displayText(listed.value(2)));
        }
        for (const Table& table : schema_.tables)
            tables_.push_back(locate(table, listings[asciiLower(row_file::listedName(table))]));
    }

    std::recursive_mutex turn;

    const StoredTable& stored(int table) const { return tables_.at(table); }

    int64_t count(int table) {
        sqlite::Query query(database_, "SELECT count(*) FROM " + stored(table).name);
        query.next();
        return std::get<int64_t>(query.value(0));
    }

    void scan(int table, const std::vector<int>& columns, const Visitor& visit, int64_t most = INT64_MAX) {
        sqlite::Query query(database_, select(table, columns));
        Row row(columns.size());
        for (int64_t seen = 0; seen < most && query.next(); ++seen) {
            read(query, table, columns, row);
            visit(row);
        }
    }

    void match(int table, const std::vector<int>& columns, std::span<const Value> values, const Visitor& visit) {
        MatchIndex& index = indexOn(table, columns);
        const std::vector<int>& all = stored(table).all;
        if (index.idle.empty()) {
            index.idle.emplace_back(sqlite::Query(index.scratch, MatchIndex::findSql),
                                    sqlite::Query(database_, select(table, all) + " WHERE _rowid_ = ?1"));
        }
        auto queries = std::move(index.idle.back());
        index.idle.pop_back();
        auto& [find, fetch] = queries;
        Row row(all.size());
        for (find.start(std::array{key(table, columns, values)}); find.next();) {
            fetch.start(std::array{find.value(0)});
            fetch.next();
            read(fetch, table, all, row);
            visit(row);
        }
        index.idle.push_back(std::move(queries));
    }

    MatchIndex& indexOn(int table, const std::vector<int>& columns) {
        std::unique_ptr<MatchIndex>& slot = indexes_[{table, columns}];
        if (slot)
            return *slot;
        auto index = std::make_unique<MatchIndex>();
        index->scratch.execute("BEGIN");
        sqlite::Query insert(index->scratch, "INSERT INTO keys VALUES (?1, ?2)");
        std::vector<int> numbered = columns;
        numbered.push_back(rowNumber);
        scan(table, numbered, [&](const Row& row) {
            if (std::ranges::none_of(row, isNull))
                insert.run(std::array{key(table, columns, row), row.back()});
        });
        index->scratch.execute("CREATE INDEX by_key ON keys(key, number)");
        slot = std::move(index);
        return *slot;
    }

    Value key(int table, const std::vector<int>& columns, std::span<const Value> values) const {
        Blob key;
        for (size_t i = 0; i < columns.size(); ++i)
            appendMatchKey(key.bytes, values[i], schema_.tables[table].column(columns[i]).collation);
        return key;
    }

private:
    struct Listing {
        std::vector<std::string> names;
        std::vector<std::string> types;
    };

    static StoredTable locate(const Table& table, const Listing& listing) {
        if (listing.names.empty())
            return {};
        StoredTable stored{.name = row_file::storedTable(row_file::listedName(table)),
                           .all = std::vector<int>(table.width())};
        std::iota(stored.all.begin(), stored.all.end(), 0);
        const std::vector<std::string> names = row_file::storedColumns(listing.names);
        for (const Column& column : table.columns) {
            const std::string wanted = row_file::listedName(column);
            auto found = std::ranges::find(listing.names, wanted);
            if (found == listing.names.end())
                found = std::ranges::find_if(listing.names, [&](auto& name) { return sameName(name, wanted); });
            const size_t at = found - listing.names.begin();
            stored.columns.push_back(at < names.size() ? names[at] : "NULL");
            stored.retyped.push_back(at < names.size() && listing.types[at] != typeName(column.type));
        }
        stored.columns.emplace_back("_rowid_");
        stored.retyped.push_back(false);
        return stored;
    }

    std::string select(int table, const std::vector<int>& columns) const {
        std::vector<std::string> expressions;
        expressions.reserve(columns.size());
        for (const int column : columns)
            expressions.push_back(column == rowNumber ? "_rowid_" : stored(table).columns.at(column));
        return fmt::format("SELECT {} FROM {}", columns.empty() ? "1" : joined(expressions), stored(table).name);
    }

    void read(const sqlite::Query& query, int table, const std::vector<int>& columns, Row& row) const {
        for (int i = 0; i < std::ssize(columns); ++i) {
            row[i] = query.value(i);
            if (columns[i] == rowNumber || !tables_[table].retyped[columns[i]])
                continue;
            const Column& column = schema_.tables[table].columns[columns[i]];
            auto fitted = fitValue(row[i], column.type);
            if (!fitted) {
                throw InputError(file_, fmt::format("{}.{} holds values that do not fit its new type, {}",
                                                    schema_.tables[table].name, column.name, typeName(column.type)));
            }
            row[i] = std::move(*fitted);
        }
    }

    std::string file_;
    Schema schema_;
    sqlite::Database database_;
    std::vector<StoredTable> tables_;
    std::map<std::pair<int, std::vector<int>>, std::unique_ptr<MatchIndex>> indexes_;
};

RowFile::RowFile(const std::filesystem::path& file, Schema schema) {
    if (!std::filesystem::exists(file))
        throw InputError(file.string(), "the project's rows are missing. Put this file back, or import again");
    if (!row_file::isRowFile(file))
        throw InputError(file.string(), "this is not a file of rows that Rowsmith wrote");
    reader_ = std::make_unique<Reader>(file, std::move(schema));
}

RowFile::~RowFile() = default;

int64_t RowFile::rowCount(int table) const {
    const std::scoped_lock lock(reader_->turn);
    return reader_->stored(table).name.empty() ? 0 : reader_->count(table);
}

void RowFile::forEachRow(int table, const Visitor& visit) const {
    forEachProjection(table, reader_->stored(table).all, visit);
}

void RowFile::forEachProjection(int table, const std::vector<int>& columns, const Visitor& visit, int64_t most) const {
    const std::scoped_lock lock(reader_->turn);
    if (!reader_->stored(table).name.empty())
        reader_->scan(table, columns, visit, most);
}

void RowFile::forEachMatch(int table, const std::vector<int>& columns, std::span<const Value> values,
                           const Visitor& visit) const {
    const std::scoped_lock lock(reader_->turn);
    if (!reader_->stored(table).name.empty())
        reader_->match(table, columns, values, visit);
}

bool RowFile::hasMatch(int table, const std::vector<int>& columns, std::span<const Value> values) const {
    const std::scoped_lock lock(reader_->turn);
    if (reader_->stored(table).name.empty())
        return false;
    sqlite::Query& find = reader_->indexOn(table, columns).find;
    find.start(std::array{reader_->key(table, columns, values)});
    return find.next();
}

bool RowFile::hasDuplicates(int table, const std::vector<int>& columns) const {
    const std::scoped_lock lock(reader_->turn);
    return !reader_->stored(table).name.empty() && sqlite::Query(reader_->indexOn(table, columns).scratch,
                                                                 "SELECT 1 FROM keys GROUP BY key HAVING count(*) > 1")
                                                       .next();
}

} // namespace rowsmith
