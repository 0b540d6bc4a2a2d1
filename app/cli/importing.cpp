#include "app/cli/importing.h"

#include "model/file/project_file.h"
#include "model/import/quantity.h"
#include "model/import/text.h"
#include "model/row_file_format.h"

#include <fmt/core.h>

#include <istream>

namespace rowsmith::cli {
namespace {

namespace fs = std::filesystem;

std::string readInput(std::istream& in, const Progress& progress) {
    std::string bytes;
    std::string chunk(1 << 16, '\0');
    while (in.read(chunk.data(), std::ssize(chunk)).gcount() > 0) {
        progress.check();
        if (bytes.append(chunk, 0, in.gcount()).size() > mostFileBytes)
            throw InputError("Standard input",
                             fmt::format("it is over {} MiB. Give a file, which is streamed", mostFileBytes >> 20));
    }
    progress.check(); // A signal looks like the end of the input.
    return decodeText(bytes, "Standard input");
}

} // namespace

Argument sourceArgument() {
    return {"SOURCE", "A SQL script or dump, a SQLite database, a diagram, or a postgresql:// or mysql:// address; - "
                      "for standard input."};
}

std::vector<Option> sourceOptions() {
    return {{"data", "PATH", "Take the rows from this folder of CSV files, SQLite database or dump."},
            {"dialect", "NAME", "postgresql, mysql, sqlite, sqlserver or oracle, if it is not recognised."},
            {"encoding", "NAME", "Of a script or CSV files that are not Unicode, such as windows-1252."},
            {"date-order", "ORDER", "dmy, mdy or ymd, for CSV files whose dates do not show it."},
            {"live-rows", "COUNT", "About how many rows to take from a live database (50000), or all."}};
}

std::vector<Option> workloadOptions() {
    return {{"queries", "FILE", "SQL statements, with optional -- name: and -- rate: lines."},
            {"log", "FILE", "A PostgreSQL or MySQL query log, or pg_stat_statements as CSV."},
            {"log-span", "TIME", "The time that the log covers, such as 90min or 7d. pg_stat_statements needs it."},
            {"rows", "FILE", "Row counts in production: a table and a number on each line."}};
}

WorkloadFiles workloadFiles(const Invocation& call) {
    const auto span = call.option("log-span");
    const auto seconds = span ? parseSeconds(*span) : std::nullopt;
    if (span && seconds.value_or(0) < 0.001)
        throw InputError("--log-span", fmt::format("\"{}\" is not a time such as 20s, 90min, 2h or 7d", *span));
    return {call.option("queries").value_or(""), call.option("log").value_or(""), call.option("rows").value_or(""),
            seconds};
}

StagedImport::StagedImport(fs::path projectFile) : projectFile_(std::move(projectFile)), folder_(projectFile_) {}

fs::path StagedImport::stagedRows() const {
    return folder_.path() / "rows.sqlite";
}

Project StagedImport::read(Invocation& call, const std::string& source) {
    ImportRequest request{.options = {.dialect = call.enumOption<Dialect>("dialect"),
                                      .data = call.option("data").value_or(""),
                                      .rowFile = stagedRows(),
                                      .encoding = call.option("encoding").value_or(""),
                                      .dateOrder = call.enumOption<DateOrder>("date-order")},
                          .workload = workloadFiles(call)};
    if (call.has("live-rows"))
        request.options.liveRows = call.option("live-rows") == "all" ? std::nullopt : call.integerOption("live-rows");
    if (source == "-")
        request.text = readInput(call.console().in, call.progress());
    else
        request.source = source;
    std::vector<std::string> notes;
    Project project = importProject(request, call.progress(), &notes);
    for (const std::string& note : notes)
        call.message(note);
    return project;
}

void StagedImport::save(const Project& project, const Invocation& call) {
    call.checkBeforeSaving();
    const bool newRows = project.rowFile == stagedRows();
    const fs::path beside = rowFileBeside(projectFile_);
    if (newRows && fs::exists(beside) && !row_file::isRowFile(beside))
        throw InputError(beside.string(), "the project's rows belong here, but another file has this name");
    saveProject(project, projectFile_, newRows ? RowTransfer::Move : RowTransfer::Copy);
}

void reportSkipped(Invocation& call, const Schema& schema) {
    constexpr size_t shown = 5;
    for (size_t i = 0; i < std::min(shown, schema.skipped.size()); ++i) {
        const Skipped& skipped = schema.skipped[i];
        call.message(skipped.line > 0 ? fmt::format("Line {}: {}", skipped.line, skipped.reason) : skipped.reason);
    }
    if (schema.skipped.size() > shown)
        call.message(fmt::format("The info command lists these and {} more.", schema.skipped.size() - shown));
}

} // namespace rowsmith::cli
