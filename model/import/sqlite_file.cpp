#include "model/import/sqlite_file.h"

#include "model/import/rows/column_match.h"
#include "model/import/script/script.h"
#include "model/import/table_lookup.h"

#include <fmt/core.h>

namespace rowsmith {
namespace {

std::string selectFor(const Table& source, const Table& target, RowLoader& loader) {
    const ColumnMatch match = matchColumns(source, target);
    for (const std::string& note : match.notes)
        loader.note(0, note);
    return fmt::format("SELECT {} FROM {} NOT INDEXED", sqliteColumns(source, match), sqlite::quoteName(source.name));
}

} // namespace

SqliteFile::SqliteFile(const std::filesystem::path& file) : database_(file, sqlite::Database::Mode::Read) {
    database_.execute("PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON; PRAGMA busy_timeout = 5000; BEGIN");
}

Imported SqliteFile::readSchema() const {
    std::vector<std::string> statements;
    sqlite::Query catalog(database_,
                          "SELECT sql FROM sqlite_master WHERE sql NOT NULL ORDER BY type <> 'table', rowid");
    while (catalog.next())
        statements.push_back(displayText(catalog.value(0)));
    return script::readDefinitions(statements, Dialect::Sqlite);
}

void SqliteFile::readRows(RowLoader& loader, const Progress& progress) const {
    const TableLookup lookup(loader.schema());
    const std::vector<Table> tables = readSchema().schema.tables;
    for (size_t i = 0; i < tables.size(); ++i) {
        progress.report("Reading rows", static_cast<double>(i) / static_cast<double>(tables.size()));
        const auto target = lookup.find(tables[i].name);
        if (!target)
            loader.note(0, fmt::format("The rows of {} are left out: the schema has no such table", tables[i].name));
        if (!target || !loader.wants(*target))
            continue;
        std::optional<sqlite::Query> rows;
        try {
            rows.emplace(database_, selectFor(tables[i], loader.schema().tables[*target], loader));
        } catch (const InputError&) {
            loader.noteLoss(
                0, fmt::format("The rows of {} are left out: they need a function or collation that SQLite lacks",
                               tables[i].name));
            continue;
        }
        for (Row row; rows->next();) {
            progress.check();
            row.resize(rows->columnCount());
            for (int column = 0; column < std::ssize(row); ++column)
                row[column] = rows->value(column);
            loader.add(*target, row, 0);
        }
    }
}

} // namespace rowsmith
