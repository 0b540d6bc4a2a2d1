#include "model/import/import.h"

#include "model/import/data_rows.h"
#include "model/import/diagrams/diagrams.h"
#include "model/import/live/live_database.h"
#include "model/import/rows/csv_rows.h"
#include "model/import/schema_builder.h"
#include "model/import/script/dialect_signs.h"
#include "model/import/script/script.h"
#include "model/import/sqlite_file.h"
#include "model/import/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

using namespace std::string_view_literals;

/// A script that fills fewer than one table in this many is a schema with some bookkeeping, such as a list of
/// migrations. Its rows would make a sample in which nearly every table is empty.
constexpr size_t seedShare = 4;

/// Files that hold a schema in a form that we do not read, by their first bytes, and what to do about it.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> otherFormats{{
    {"PGDMP", "this is pg_dump's custom format. Turn it into SQL with pg_restore -f dump.sql"},
    {"toc.dat\0"sv, "this is pg_dump's tar format. Turn it into SQL with pg_restore -f dump.sql"},
    {"TAPE\0"sv, "this is a SQL Server backup. Restore it, and use Generate Scripts in Management Studio"},
    {"PK\x03\x04", "this is a zip archive or a spreadsheet. Unpack it, or save its sheets as CSV"},
    {"BZh9", "this is compressed with bzip2. Unpack it first"},
    {"\xFD\x37zXZ", "this is compressed with xz. Unpack it first"},
    {"\x28\xB5\x2F\xFD", "this is compressed with zstd. Unpack it first"},
}};

script::Script openScript(const Input& input, std::optional<Dialect> dialect, Dialect fallback,
                          const Progress& progress) {
    const std::string head = headOf(input);
    for (const auto& [start, advice] : otherFormats) {
        if (head.starts_with(start))
            throw InputError(input.name(), std::string(advice));
    }
    if (std::string_view(head).substr(0, 64).find('\0') != std::string_view::npos)
        throw InputError(input.name(), "this is not UTF-8 text. If it is SQL, save it with the UTF-8 encoding");
    const Dialect shown = dialect ? *dialect : script::recogniseDialect(head);
    return {input, shown == Dialect::Generic && !dialect ? fallback : shown, progress};
}

bool isSqliteFile(const std::filesystem::path& file) {
    return SqliteFile::startsLike(headOf({.file = file}));
}

void requireTables(const Schema& schema, const std::string& place) {
    if (!schema.tables.empty())
        return;
    std::string cause = "it holds no table. Rowsmith reads SQL scripts, SQLite databases, DBML, Mermaid, PlantUML, "
                        "Prisma, draw.io, MySQL Workbench and pgModeler files";
    if (!schema.skipped.empty() && schema.skipped[0].line > 0)
        cause += fmt::format(". At line {}: {}", schema.skipped[0].line, schema.skipped[0].reason);
    throw InputError(place, cause);
}

/// Reads the rows of ImportOptions::data.
bool loadData(Schema& schema, const ImportOptions& options, RowLoader::Fit fit, const Progress& progress) {
    const auto load = [&](const RowLoader::Fill& fill) {
        return RowLoader::load(schema, options.rowFile, fill, progress, fit);
    };
    if (isDatabaseUrl(options.data.native())) {
        // Data that is named apart is wanted whole, as for an export.
        live::LiveDatabase database(options.data.native(), progress);
        return load([&](RowLoader& loader) { database.readRows(loader, std::nullopt); });
    }
    if (std::filesystem::is_directory(options.data) || isCsvName(options.data))
        return load([&](RowLoader& loader) { readCsvRows(options, loader, progress); });
    if (isSqliteFile(options.data)) {
        const SqliteFile database(options.data);
        return load([&](RowLoader& loader) { database.readRows(loader, progress); });
    }
    const script::Script dump =
        openScript({.file = options.data, .encoding = options.encoding}, options.dialect, schema.dialect, progress);
    for (const Skipped& note : dump.imported().schema.skipped) {
        if (!note.reason.ends_with(script::notCreated))
            addSkipped(
                schema, 0,
                fmt::format("{}, line {}: {}", excerpt(options.data.filename().string()), note.line, note.reason));
    }
    return load([&](RowLoader& loader) { dump.readRows(loader, false); });
}

/// `own` gives the source's own rows, if it may have any.
Imported withRows(Imported imported, const std::string& place, const ImportOptions& options, const RowLoader::Fill& own,
                  const Progress& progress) {
    requireTables(imported.schema, place);
    if (options.rowFile.empty())
        return imported;
    if (!options.data.empty()) {
        importData(imported.schema, options, RowLoader::Fit::Bend, progress);
        imported.hasRows = true;
    } else if (own) {
        imported.hasRows = RowLoader::load(imported.schema, options.rowFile, own, progress);
    }
    return imported;
}

Imported importScript(const Input& input, const ImportOptions& options, const Progress& progress) {
    const script::Script script = openScript(input, options.dialect, Dialect::Generic, progress);
    const RowLoader::Fill fill = [&](RowLoader& loader) { script.readRows(loader, true); };
    const size_t filled = script.tablesWithRows();
    const size_t all = script.imported().schema.tables.size();
    const bool onlySeeds = filled * seedShare < all && options.data.empty();
    Imported imported =
        withRows(script.imported(), input.name(), options, filled > 0 && !onlySeeds ? fill : nullptr, progress);
    if (onlySeeds && filled > 0) {
        addSkipped(imported.schema, 0,
                   fmt::format("Only {} of {} tables have rows, so those are not used and the sample is generated. "
                               "To use them, also give this file as the data",
                               filled, all));
    }
    return imported;
}

} // namespace

void importData(Schema& schema, const ImportOptions& options, RowLoader::Fit fit, const Progress& progress) {
    if (!loadData(schema, options, fit, progress))
        throw InputError(isDatabaseUrl(options.data.native()) ? "The database" : options.data.string(),
                         "it holds no rows for the schema's tables");
}

bool isDatabaseUrl(std::string_view source) {
    const size_t end = source.find("://");
    return end != std::string_view::npos && source.substr(0, end).find_first_of("/ \n") == std::string_view::npos;
}

Imported importDatabase(std::string_view url, const ImportOptions& options, const Progress& progress) {
    live::LiveDatabase database(url, progress);
    if (database.imported().schema.tables.empty())
        throw InputError(database.place(), "it has no table that this user can see");
    const auto fill = [&](RowLoader& loader) { database.readRows(loader, options.liveRows); };
    const bool takesRows = options.liveRows != 0;
    Imported imported =
        withRows(database.imported(), database.place(), options, takesRows ? fill : RowLoader::Fill(), progress);
    database.applyStatistics(imported.schema);
    return imported;
}

Imported importFile(const std::filesystem::path& file, const ImportOptions& options, const Progress& progress) {
    if (isDatabaseUrl(file.native()))
        return importDatabase(file.native(), options, progress);
    if (isSqliteFile(file)) {
        const SqliteFile database(file);
        const auto fill = [&](RowLoader& loader) { database.readRows(loader, progress); };
        return withRows(database.readSchema(), file.string(), options, fill, progress);
    }
    if (auto diagram = readDiagramFile(file))
        return withRows(std::move(*diagram), file.string(), options, nullptr, progress);
    return importScript({.file = file, .encoding = options.encoding}, options, progress);
}

Imported importText(const std::string& text, const ImportOptions& options, const Progress& progress) {
    Input input;
    const std::string decoded = decodeText(text, input.label);
    if (auto diagram = readDiagramText(decoded, input.label))
        return withRows(std::move(*diagram), input.label, options, nullptr, progress);
    input.text = decoded;
    return importScript(input, options, progress);
}

} // namespace rowsmith
