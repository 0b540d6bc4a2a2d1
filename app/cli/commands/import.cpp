#include "app/cli/importing.h"
#include "model/file/files.h"
#include "model/file/project_file.h"
#include "model/wording.h"
#include "rules/patterns/strategies.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace rowsmith::cli {
namespace {

namespace fs = std::filesystem;

/// Makes sure that writing `output` loses nothing. Returns the project there, if it holds work of the user's own.
std::optional<Project> workAtRisk(const Invocation& call, const fs::path& output) {
    for (const std::string& input :
         {call.arguments()[0], call.option("queries").value_or(""), call.option("log").value_or(""),
          call.option("rows").value_or(""), call.option("data").value_or("")}) {
        if (sameFile(input, output))
            throw InputError(output.string(), "this file is being imported. Give the project another name");
    }
    if (fs::is_directory(output))
        throw InputError(output.string(), "this is a folder. Name the project's file");
    if (call.has("force") || !fs::is_regular_file(output) || fs::file_size(output) == 0)
        return std::nullopt;
    try {
        Project old = loadProject(output);
        const bool untouched = old.designs.size() == 1 && old.design() == mirrorDesign(*old.schema);
        return untouched ? std::nullopt : std::optional(std::move(old));
    } catch (const InputError&) {
        throw InputError(output.string(),
                         "this file exists and is not a project that can be read. --force replaces it");
    }
}

Status run(Invocation& call) {
    const fs::path output = *call.option("output");
    call.lockProject(output);
    const std::optional<Project> old = workAtRisk(call, output);
    StagedImport import(output);
    const Project project = import.read(call, call.arguments()[0]);
    if (old) {
        const std::string backup =
            freeName(output.string() + ".old", [](const std::string& name) { return fs::exists(name); });
        saveProject(*old, backup);
        call.message(fmt::format("The project that was there had designs of its own, and is now {}. "
                                 "The reimport command keeps designs.",
                                 backup));
    }
    import.save(project, call);

    const Schema& schema = *project.schema;
    size_t keys = 0;
    for (const Table& table : schema.tables)
        keys += table.foreignKeys.size();
    reportSkipped(call, schema);
    call.result() = {{"project", output.string()},
                     {"dialect", nameOf(schema.dialect)},
                     {"tables", schema.tables.size()},
                     {"foreignKeys", keys},
                     {"statements", project.workload->statements.size()},
                     {"hasRows", !project.rowFile.empty()},
                     {"skipped", schema.skipped.size()}};
    call.print(fmt::format("Imported {}{}, {} and {} into {}.", counted(schema.tables.size(), "table"),
                           project.rowFile.empty() ? "" : " with rows", counted(keys, "foreign key"),
                           counted(project.workload->statements.size(), "statement"), output.string()));
    return Status::Fine;
}

} // namespace

Command importCommand() {
    std::vector<Option> options{{.name = "output",
                                 .valueName = "PROJECT",
                                 .help = "The project file to write.",
                                 .letter = 'o',
                                 .required = true}};
    for (const auto& more : {workloadOptions(), sourceOptions()})
        options.insert(options.end(), more.begin(), more.end());
    options.push_back({"force", "", "Replace whatever PROJECT is now, and keep no copy."});
    return {.name = "import",
            .summary = "Make a project, with the mirror design, from a schema.",
            .arguments = {sourceArgument()},
            .options = options,
            .run = run,
            .details = "Rows in the source become the sample, and are kept in PROJECT.rows.sqlite."};
}

} // namespace rowsmith::cli
