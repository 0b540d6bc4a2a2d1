#include "app/actions/import_project.h"

#include "model/diagram/arrange.h"
#include "model/file/project_file.h"
#include "model/import/data_rows.h"
#include "model/import/logs/query_log.h"
#include "model/import/query_file.h"
#include "model/import/rows_file.h"
#include "rules/patterns/strategies.h"
#include "rules/plan/scenario.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

/// Names such as q1 are only numbers that a reader gave out, and say nothing about being the same statement.
bool isNumbered(const std::string& name) {
    return name.size() > 1 && name[0] == 'q' && name.find_first_not_of("0123456789", 1) == std::string::npos;
}

void addStatements(Workload& workload, Workload added) {
    auto& statements = workload.statements;
    const auto named = [&](const std::string& name) { return std::ranges::find(statements, name, &Statement::name); };
    for (Statement& statement : added.statements) {
        auto same = named(statement.name);
        if (isNumbered(statement.name))
            same = std::ranges::find(statements, statement.sql, &Statement::sql);
        if (same != statements.end()) {
            statement.name = same->name;
            *same = std::move(statement);
            continue;
        }
        for (size_t n = statements.size() + 1; named(statement.name) != statements.end(); ++n)
            statement.name = fmt::format("q{}", n);
        statements.push_back(std::move(statement));
    }
}

void noteUnreadable(const Schema& schema, const Workload& workload, std::vector<std::string>& notes) {
    constexpr int mostShown = 5;
    int count = 0;
    for (const Statement& statement : workload.statements) {
        if (const PreparedStatement prepared = prepareStatement(schema, statement.sql);
            !prepared.bound && ++count <= mostShown)
            notes.push_back(
                fmt::format("The statement {} is kept, but cannot run: {}", statement.name, prepared.error));
    }
    if (count > mostShown)
        notes.push_back(fmt::format("Nor can {} more. The findings list them all.", count - mostShown));
}

/// A project file or the json export, with all its designs.
Project copyProject(const ImportRequest& request, const Progress& progress) {
    Project project = loadProject(request.source);
    if (!request.options.data.empty()) {
        project.schema.edit(
            [&](Schema& schema) { importData(schema, request.options, RowLoader::Fit::Bend, progress); });
        project.rowFile = request.options.rowFile;
    }
    return project;
}

} // namespace

Project importProject(const ImportRequest& request, const Progress& progress, std::vector<std::string>* notes) {
    // A slip in a path should not cost the wait for a large dump.
    for (const auto& file : {request.workload.queries, request.workload.log, request.workload.rows}) {
        if (std::error_code error; !file.empty() && !std::filesystem::exists(file, error))
            throw InputError(file.string(), "there is no such file");
    }
    if (!request.source.empty() && looksLikeProject(request.source))
        return withWorkload(copyProject(request, progress), request.workload, WorkloadChange::Replace, progress, notes);
    Imported imported = request.source.empty() ? importText(request.text, request.options, progress)
                                               : importFile(request.source, request.options, progress);
    progress.report("Laying out the diagram", 0);
    return withWorkload(projectFrom(std::move(imported), request.options.rowFile, progress), request.workload,
                        WorkloadChange::Replace, progress, notes);
}

Project projectFrom(Imported imported, const std::filesystem::path& rowFile, const Progress& progress) {
    Project project{.schema = std::move(imported.schema), .rowFile = imported.hasRows ? rowFile : ""};
    project.positions = adoptPositions(*project.schema, imported.positions, progress);
    project.setDesign(mirrorDesign(*project.schema));
    return project;
}

Project withWorkload(Project project, const WorkloadFiles& files, WorkloadChange change, const Progress& progress,
                     std::vector<std::string>* notes) {
    const auto note = [&](const std::filesystem::path& file, const Skipped& skipped) {
        if (notes)
            notes->push_back(fmt::format("{}, line {}: {}", file.string(), skipped.line, skipped.reason));
    };
    if (!files.rows.empty()) {
        project.schema.edit([&](Schema& schema) {
            for (const Skipped& skipped : readRowsFile(files.rows, schema))
                note(files.rows, skipped);
        });
    }
    Workload read;
    if (!files.queries.empty())
        read = readQueryFile(files.queries, project.schema->dialect);
    if (notes)
        noteUnreadable(*project.schema, read, *notes);
    if (!files.log.empty()) {
        QueryLog log = readQueryLog({.file = files.log}, *project.schema, files.logSeconds, progress);
        if (notes)
            notes->insert(notes->end(), log.notes.begin(), log.notes.end());
        addStatements(read, std::move(log.workload));
    }
    progress.check();
    if (change == WorkloadChange::Replace && !read.statements.empty())
        project.workload = std::move(read);
    else
        project.workload.edit([&](Workload& workload) { addStatements(workload, std::move(read)); });
    return project;
}

} // namespace rowsmith
