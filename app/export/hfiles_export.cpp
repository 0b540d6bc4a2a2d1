#include "app/export/export.h"
#include "app/export/shell_export.h"
#include "app/export/staged_folder.h"
#include "engine/lsm/error.h"
#include "engine/move/production_tables.h"
#include "engine/move/tally.h"
#include "model/file/files.h"
#include "model/file/json.h"
#include "model/layout/row_key.h"
#include "model/wording.h"

#include <fmt/core.h>

namespace rowsmith {
namespace {

namespace fs = std::filesystem;

constexpr size_t sortMemory = 256U << 20;

struct WrittenTable {
    Tally tally;
    lsm::BulkLoadSummary files;
    lsm::Timestamp timestamp = 0;
};

/// Hadoop's paths cannot hold a colon.
std::string folderOf(const std::string& table) {
    const TableName name = splitTableName(table);
    return fmt::format("data/{}/{}", name.space, name.table);
}

WrittenTable writeTable(const ExportJob& job, int index, const lsm::TableDescriptor& table, const RowSource& rows,
                        lsm::Timestamp timestamp, const fs::path& folder) {
    try {
        const auto loader =
            lsm::exportHFiles(table, folder / folderOf(table.name),
                              {.timestamp = timestamp, .memoryBytes = sortMemory, .stop = job.progress.stop});
        const Tally tally = moveTable(
            job.analysis.layout, index, rows, [&](std::string_view key, auto cells) { loader->add(key, cells); },
            job.progress);
        job.progress.report("Sorting " + table.name, 0);
        const lsm::BulkLoadSummary files = loader->finish();
        requireNoneOverwritten(tally, {table.name, files.rows, files.cells});
        return {tally, files, timestamp};
    } catch (const lsm::Cancelled&) {
        throw Cancelled();
    } catch (const lsm::Error& error) {
        throw InputError("HTable " + table.name, error.what());
    }
}

/// HBase's rules for table names, which the export checks, leave nothing that a shell would read.
std::string loadScript(const std::vector<std::string>& tables) {
    std::string text = R"sh(#!/bin/sh
# Bulk-loads the files into the tables that create.rb makes. HBase moves the files away as it takes them.
# Usage: sh load.sh [FOLDER]    FOLDER is where the cluster finds a copy of this folder, such as hdfs:///tmp/move.
set -eu
folder=${1:-file://$(cd "$(dirname "$0")" && pwd)}
load() {
    "${HBASE:-hbase}" completebulkload -Dcreate.table=no "$folder/$1" "$2"
}

)sh";
    for (const std::string& table : tables)
        text += fmt::format("load '{}' '{}'\n", folderOf(table), table);
    return text;
}

std::string manifest(const ExportJob& job, const SourceRows& source, const std::vector<WrittenTable>& tables) {
    json::Output out;
    out.object();
    out.field("design").text(job.project.design().name);
    out.field("origin").text(source.origin);
    json::Output sources = out.field("sourceTables");
    sources.list();
    for (int table = 0; table < std::ssize(job.project.schema->tables); ++table) {
        json::Output entry = sources.item();
        entry.object();
        entry.field("name").text(job.project.schema->tables[table].name);
        entry.field("rows").number(static_cast<double>(source.rows->rowCount(table)));
        if (job.analysis.layout.relational.contains(table))
            entry.field("staysIn").text("SQL");
    }
    json::Output written = out.field("tables");
    written.list();
    for (const auto& [tally, files, timestamp] : tables) {
        json::Output entry = written.item();
        entry.object();
        entry.field("name").text(tally.table);
        entry.field("folder").text(folderOf(tally.table));
        for (const auto& [name, number] : {std::pair{"rows", tally.rows},
                                           {"cells", tally.cells},
                                           {"files", files.files},
                                           {"bytes", files.fileBytes},
                                           {"timestamp", timestamp}})
            entry.field(name).number(static_cast<double>(number));
    }
    return out.print();
}

ExportSummary write(const ExportJob& job, const fs::path& path) {
    StagedFolder folder(path);
    const lsm::Timestamp begun = lsm::systemTime();
    const SourceRows source = openRows(job.project, job.options.rows, job.progress);
    const auto tables = productionTables(job.analysis, *source.rows, job.progress);
    std::vector<WrittenTable> written;
    std::vector<std::string> filled;
    double files = 0;
    double bytes = 0;
    for (int index = 0; index < std::ssize(tables); ++index) {
        const lsm::TableDescriptor& table = tables[index];
        requireLegal(table);
        written.push_back(writeTable(job, index, table, *source.rows,
                                     job.options.timestamp.value_or(safeTimestamp(table, begun)), folder.path()));
        files += static_cast<double>(written.back().files.files);
        bytes += static_cast<double>(written.back().files.fileBytes);
        if (written.back().files.files > 0)
            filled.push_back(table.name);
    }
    writeFile(folder.path() / "create.rb", shellScript(job.project.design().name, job.analysis.layout, tables));
    writeFile(folder.path() / "load.sh", loadScript(filled));
    writeFile(folder.path() / "manifest.json", manifest(job, source, written));
    job.progress.check();
    folder.commit();

    ExportSummary summary{source.notes, totalRows(*job.project.schema, *source.rows)};
    const Layout& layout = job.analysis.layout;
    for (const int table : layout.relational)
        summary.rows -= layout.placements[table].empty() ? source.rows->rowCount(table) : 0;
    if (!job.options.timestamp)
        std::ranges::move(timestampNotes(tables), std::back_inserter(summary.notes));
    summary.notes.push_back(fmt::format("From {}: {} in {} of {}. The counts agree with the source's.", source.origin,
                                        counted(static_cast<double>(summary.rows), "row"), counted(files, "file"),
                                        bytesText(bytes)));
    summary.notes.emplace_back("Run create.rb in the HBase shell, and then load.sh.");
    std::ranges::move(outsideNotes(layout), std::back_inserter(summary.notes));
    return summary;
}

std::string preview(const ExportJob& job) {
    const RowChoice& rows = job.options.rows;
    if (rows.data.empty() && !rows.sample)
        openRows(job.project, rows); // Says at once if the project has none.
    std::string text = "create.rb        creates the tables\nload.sh          loads the files into them\n"
                       "manifest.json    the rows and cells of each table\n\nEstimated at the declared size:\n";
    std::vector<std::string> names;
    for (size_t index = 0; index < job.analysis.sizes.size(); ++index) {
        const HTableLayout& htable = job.analysis.layout.htables[index];
        const HTableSize& size = job.analysis.sizes[index];
        names.push_back(htable.name);
        for (size_t family = 0; family < htable.families.size(); ++family)
            text += fmt::format("{}/{}/    {} in {}\n", folderOf(htable.name), htable.families[family].name,
                                bytesText(size.families[family].storedBytes), counted(size.presplitRegions, "file"));
    }
    if (!job.analysis.layout.sequences.empty())
        names.emplace_back(sequenceTable);
    for (const std::string& note : outsideNotes(job.analysis.layout))
        text += note + '\n';
    return text + "\nload.sh:\n" + loadScript(names);
}

} // namespace

ExportFormat hfilesFormat() {
    return {.name = "hfiles",
            .title = "Bulk-load files",
            .description = "All the data as HFiles, cut at region bounds, with scripts that create the tables and load "
                           "them. The quickest way to move a large database.",
            .carriesData = true,
            .readsRows = true,
            .needsNoErrors = true,
            .write = write,
            .preview = preview};
}

} // namespace rowsmith
