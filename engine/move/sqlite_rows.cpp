#include "engine/move/sqlite_rows.h"

#include "model/import/rows/column_match.h"
#include "model/import/rows/fitting.h"
#include "model/import/table_lookup.h"

#include <fmt/core.h>

namespace rowsmith {

SqliteRows::SqliteRows(const std::filesystem::path& file, Schema schema, std::filesystem::path scratch,
                       Progress progress)
    : file_(file.string()), schema_(std::move(schema)), scratch_(std::move(scratch)), progress_(std::move(progress)),
      database_(file), sources_(schema_.tables.size()) {
    const TableLookup lookup(schema_);
    const Imported stored = database_.readSchema();
    for (const Table& table : stored.schema.tables) {
        if (const auto index = lookup.find(table.name))
            match(table, *index);
        else
            notes_.push_back(fmt::format("The rows of {} are left out: the schema has no such table.", table.name));
    }
}

void SqliteRows::match(const Table& stored, int table) {
    const Table& wanted = schema_.tables[table];
    if (!sources_[table].name.empty())
        throw InputError(file_, fmt::format("two of its tables could be {}", wanted.name));
    const ColumnMatch match = matchColumns(stored, wanted);
    for (const std::string& note : match.notes)
        notes_.push_back(note + '.');
    if (!wanted.columns.empty()) {
        sources_[table].name = sqlite::quoteName(stored.name);
        sources_[table].columns = sqliteColumns(stored, match);
    }
}

int64_t SqliteRows::rowCount(int table) const {
    const std::scoped_lock lock(turn_);
    const Source& source = sources_.at(table);
    if (!source.count && !source.name.empty()) {
        sqlite::Query query(database_.database(), "SELECT count(*) FROM " + source.name);
        query.next();
        source.count = std::get<int64_t>(query.value(0));
    }
    return source.count.value_or(0);
}

void SqliteRows::forEachRow(int table, const Visitor& visit) const {
    const std::scoped_lock lock(turn_);
    const Source& source = sources_.at(table);
    if (source.name.empty())
        return;
    const Table& declared = schema_.tables[table];
    sqlite::Query query(database_.database(),
                        fmt::format("SELECT {} FROM {} NOT INDEXED", source.columns, source.name));
    Row row(declared.width());
    for (int64_t number = 1; query.next(); ++number) {
        progress_.check();
        for (int i = 0; i < std::ssize(declared.columns); ++i) {
            const Column& column = declared.columns[i];
            row[i] = query.value(i);
            if (isNull(row[i]) ? !column.nullable : !fitInPlace(row[i], column.type))
                throw InputError(fmt::format("{}, row {} of {}", file_, number, declared.name),
                                 fmt::format("{} {}. Mend the data, or import with it so that the schema follows it",
                                             column.name,
                                             isNull(row[i]) ? "is NOT NULL but has no value"
                                                            : "does not fit " + typeName(column.type)));
        }
        if (row.size() > declared.columns.size())
            row.back() = number;
        visit(row);
    }
}

void SqliteRows::forEachMatch(int table, const std::vector<int>& columns, std::span<const Value> values,
                              const Visitor& visit) const {
    copyOf(table).forEachMatch(table, columns, values, visit);
}

/// The file's own indexes are no use: they compare stored values, and not fitted ones under the schema's collations.
const RowFile& SqliteRows::copyOf(int table) const {
    const std::scoped_lock lock(turn_);
    const Source& source = sources_.at(table);
    if (source.copy)
        return *source.copy;
    const std::filesystem::path file = scratch_ / fmt::format("table-{}.sqlite", table);
    RowFileWriter writer(file, schema_);
    Row values;
    forEachRow(table, [&](const Row& row) {
        values.assign(row.begin(), row.begin() + std::ssize(schema_.tables[table].columns));
        writer.add(table, values);
    });
    writer.commit();
    return source.copy.emplace(file, schema_);
}

} // namespace rowsmith
