#include "engine/move/source_rows.h"

#include "engine/move/quick_lookups.h"
#include "engine/move/sqlite_rows.h"
#include "model/import/data_rows.h"
#include "model/import/text_stream.h"
#include "model/row_file.h"
#include "model/temporary_folder.h"
#include "model/wording.h"

#include <fmt/core.h>

namespace rowsmith {
namespace {

/// The data as of one moment, and the copies made of it, which go when the last reader does.
struct Snapshot {
    TemporaryFolder folder;
    std::unique_ptr<RowSource> rows;
};

std::string withoutSecrets(const std::string& data) {
    return isDatabaseUrl(data) ? "the live database" : data;
}

/// A key that is broken would let rows overwrite each other. Orphans matter only to a merge, which counts its rows.
void requireKeys(const Schema& declared, const Schema& found, const std::string& origin) {
    for (size_t i = 0; i < declared.tables.size(); ++i) {
        const Table& table = declared.tables[i];
        if (table.primaryKey != found.tables[i].primaryKey || table.indexes != found.tables[i].indexes)
            throw InputError(origin, fmt::format("rows of {} repeat its primary key or a unique key. Mend the data, or "
                                                 "import with it so that the design can allow for that",
                                                 table.name));
    }
}

/// Dumps, CSV files and live databases cannot be searched as a merge needs, so they are copied first.
void copyData(const Schema& schema, const RowChoice& choice, const std::filesystem::path& file, SourceRows& source,
              const Progress& progress) {
    Schema found = schema;
    found.skipped.clear();
    importData(found,
               {.data = choice.data, .rowFile = file, .encoding = choice.encoding, .dateOrder = choice.dateOrder},
               RowLoader::Fit::Strict, progress);
    requireKeys(schema, found, source.origin);
    for (const Skipped& note : found.skipped)
        source.notes.push_back(note.line > 0 ? fmt::format("Line {}: {}.", note.line, note.reason) : note.reason + '.');
}

bool isSqliteFile(const std::string& data) {
    std::error_code missing;
    return std::filesystem::is_regular_file(data, missing) && SqliteFile::startsLike(headOf({.file = data}));
}

SourceRows openData(const Project& project, const RowChoice& choice, const Progress& progress) {
    const Schema& schema = *project.schema;
    const auto snapshot = std::make_shared<Snapshot>();
    const std::filesystem::path& folder = snapshot->folder.path();
    SourceRows source{.origin = withoutSecrets(choice.data)};
    if (isSqliteFile(choice.data)) {
        auto rows = std::make_unique<SqliteRows>(choice.data, schema, folder, Progress{progress.stop});
        source.notes = rows->notes();
        snapshot->rows = std::move(rows);
    } else {
        copyData(schema, choice, folder / "rows.sqlite", source, progress);
        snapshot->rows = std::make_unique<RowFile>(folder / "rows.sqlite", schema);
    }
    source.rows =
        std::make_shared<QuickLookups>(std::shared_ptr<RowSource>(snapshot, snapshot->rows.get()), project.schema);

    std::vector<std::string> empty;
    for (int table = 0; table < std::ssize(schema.tables); ++table) {
        if (source.rows->rowCount(table) == 0)
            empty.push_back(schema.tables[table].name);
    }
    if (empty.size() == schema.tables.size())
        throw InputError(source.origin, "it holds no rows for the schema's tables");
    if (!empty.empty())
        source.notes.push_back(fmt::format("The data has no rows for {}.", listed(empty)));
    return source;
}

SourceRows openOwnRows(const Project& project) {
    return {std::make_shared<QuickLookups>(std::make_shared<RowFile>(project.rowFile, *project.schema), project.schema),
            "the project's own rows"};
}

/// A live import keeps only a sample, which must not pass for the database.
void requireWhole(const Schema& schema, const RowSource& rows) {
    for (int index = 0; index < std::ssize(schema.tables); ++index) {
        const Table& table = schema.tables[index];
        if (const int64_t held = rows.rowCount(index); static_cast<double>(held) < table.rows.value_or(0))
            throw InputError(
                fmt::format("The project holds {} rows of {} but declares {:.0f}, so its rows may be only a sample. "
                            "Name the data to move (--data), or ask for the sample (--sample ROWS).",
                            held, table.name, *table.rows));
    }
}

SourceRows openSample(const Project& project, const SampleOptions& options, const Progress& progress) {
    return {makeSample(project, options, progress),
            fmt::format("a {}sample (--sample {} --seed {})", project.rowFile.empty() ? "generated " : "", options.rows,
                        options.seed)};
}

} // namespace

SourceRows openRows(const Project& project, const RowChoice& choice, const Progress& progress) {
    if (!choice.data.empty())
        return openData(project, choice, progress);
    if (choice.sample)
        return openSample(project, *choice.sample, progress);
    if (project.rowFile.empty())
        throw InputError("The project has no rows of its own. Name the data to move (--data), or ask for a generated "
                         "sample (--sample ROWS).");
    SourceRows own = openOwnRows(project);
    requireWhole(*project.schema, *own.rows);
    return own;
}

SourceRows openRowsOrSample(const Project& project, const RowChoice& choice, const Progress& progress) {
    if (!choice.data.empty() || choice.sample)
        return openRows(project, choice, progress);
    return project.rowFile.empty() ? openSample(project, {}, progress) : openOwnRows(project);
}

} // namespace rowsmith
