#include "app/cli/importing.h"
#include "app/cli/source_report.h"

namespace rowsmith::cli {
namespace {

Status run(Invocation& call) {
    const Project project = call.openProject();
    StagedImport import(call.arguments()[0]);
    const Reimport result = reimport(project, import.read(call, call.arguments()[1]), call.progress());
    if (!call.has("dry-run"))
        import.save(result.project, call);

    reportSkipped(call, *result.project.schema);
    if (result.changes.empty())
        call.print("The schema has not changed.");
    reportSourceChanges(call, result.changes, result.misfits);
    return result.misfits.empty() ? Status::Fine : Status::Faulty;
}

} // namespace

Command reimportCommand() {
    std::vector<Option> options = sourceOptions();
    options.push_back({"dry-run", "", "Show what differs, and change nothing."});
    return {.name = "reimport",
            .summary = "Move a project to a newer version of its source.",
            .arguments = {projectArgument(), sourceArgument()},
            .options = options,
            .run = run,
            .details = "The layout, statements, declared sizes and designs are kept.\n"
                       "The exit status is 1 if a design or a statement no longer fits."};
}

} // namespace rowsmith::cli
