#include "app/export/export.h"
#include "app/cli/output.h"
#include "app/cli/row_options.h"
#include "engine/lsm/cell.h"
#include "model/file/files.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace rowsmith::cli {
namespace {

Status run(Invocation& call) {
    const ExportFormat& format = exportFormat(*call.option("format"));
    const std::optional<std::string> path = call.option("output");
    if (path.has_value() == call.has("preview"))
        throw InputError("Give either -o PATH or --preview.");
    if (path && sameFile(*path, call.arguments()[0]))
        throw InputError(*path, "this is the project. Give the export another name");
    const ExportJob job(call.openProject(),
                        {rowChoice(call), call.integerOption("timestamp", 0, lsm::latestTimestamp - 1)},
                        call.progress());

    call.result() = {{"format", format.name}, {"design", job.project.design().name}};
    if (!path) {
        const std::string text = previewExport(format, job);
        call.result()["preview"] = text;
        call.print(text);
        return Status::Fine;
    }
    const ExportSummary summary = writeExport(format, job, *path);
    call.result().update({{"path", *path}, {"rows", summary.rows}, {"notes", summary.notes}});
    call.print(fmt::format("Wrote {}.", *path));
    for (const std::string& note : summary.notes)
        call.print(note);
    return Status::Fine;
}

std::string formatsText() {
    std::string text = "Formats:\n";
    for (const ExportFormat& format : exportFormats())
        text += fmt::format("  {} ({})\n", format.name, format.isFolder() ? "a folder" : '.' + format.suffix) +
                paragraph(format.description, 6);
    return text;
}

} // namespace

Command exportCommand() {
    return {.name = "export",
            .summary = "Write the design as a script, bulk-load files, code, a report or JSON.",
            .arguments = {projectArgument()},
            .options = withRowOptions(
                {{.name = "format", .valueName = "FORMAT", .help = "One of the formats below.", .required = true},
                 {.name = "output", .valueName = "PATH", .help = "The file or folder to write.", .letter = 'o'},
                 {"preview", "", "Show what would be written, and write nothing."},
                 {"timestamp", "MS", "For hfiles: the cells' timestamp, in place of one that masks no live write."},
                 designOption()}),
            .run = run,
            .details = formatsText()};
}

} // namespace rowsmith::cli
