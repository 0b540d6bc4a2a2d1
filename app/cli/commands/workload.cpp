#include "app/cli/importing.h"
#include "model/wording.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace rowsmith::cli {
namespace {

void removeStatement(Workload& workload, const std::string& name) {
    if (std::erase_if(workload.statements, [&](const Statement& each) { return each.name == name; }) == 0)
        throw InputError("--remove", fmt::format("the project has no statement \"{}\"", name));
}

Status run(Invocation& call) {
    if (!call.has("queries") && !call.has("log") && !call.has("rows") && !call.has("remove"))
        throw InputError("There is nothing to change. Give --queries, --log, --rows or --remove.");
    Project project = call.openProject();
    for (const std::string& name : call.repeatedOption("remove"))
        project.workload.edit([&](Workload& workload) { removeStatement(workload, name); });
    std::vector<std::string> notes;
    project =
        withWorkload(project, workloadFiles(call), call.has("replace") ? WorkloadChange::Replace : WorkloadChange::Add,
                     call.progress(), &notes);
    call.saveProject(project);

    for (const std::string& note : notes)
        call.message(note);
    const auto sized =
        std::ranges::count_if(project.schema->tables, [](const Table& table) { return table.rows.has_value(); });
    call.result() = {{"statements", project.workload->statements.size()}, {"tablesWithRowCounts", sized}};
    call.print(fmt::format("The project has {}, and row counts for {} of {}.",
                           counted(project.workload->statements.size(), "statement"), sized,
                           counted(project.schema->tables.size(), "table")));
    return Status::Fine;
}

} // namespace

Command workloadCommand() {
    std::vector<Option> options = workloadOptions();
    options.push_back({"replace", "", "Drop the statements that the project has now."});
    options.push_back({.name = "remove", .valueName = "NAME", .help = "Drop this statement.", .repeatable = true});
    return {.name = "workload",
            .summary = "Add or replace a project's statements and row counts.",
            .arguments = {projectArgument()},
            .options = options,
            .run = run,
            .details = "A statement replaces the one of the same name."};
}

} // namespace rowsmith::cli
