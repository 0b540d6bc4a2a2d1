#include "app/actions/source_changes.h"

#include "model/edit/reimport.h"
#include "model/edit/row_checks.h"
#include "model/layout/layout.h"
#include "rules/patterns/strategies.h"
#include "rules/query/bound_statement.h"
#include "rules/source/statement_renames.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

bool sameShape(const Schema& one, const Schema& other) {
    return std::ranges::equal(one.tables, other.tables,
                              [](const Table& a, const Table& b) { return a.columns.size() == b.columns.size(); });
}

void keepMirrors(const Project& before, Project& after) {
    const Design old = mirrorDesign(*before.schema);
    for (size_t i = 0; i < before.designs.size(); ++i) {
        if (before.designs[i]->name == old.name && before.designs[i]->htables == old.htables)
            after.designs[i].edit([&](Design& design) { design.htables = mirrorDesign(*after.schema).htables; });
    }
}

std::vector<Misfit> misfitsOf(const Project& project) {
    std::vector<Misfit> misfits;
    for (const auto& design : project.designs) {
        for (const DesignProblem& problem : resolveLayout(project.schema, *design).problems) {
            const std::string htable = problem.htable < 0 ? "" : ", HTable " + design->htables[problem.htable].name;
            misfits.push_back({fmt::format("design {}{}", design->name, htable), problem.message});
        }
    }
    for (const Statement& statement : project.workload->statements) {
        try {
            bindStatement(*project.schema, statement.sql);
        } catch (const InputError& error) {
            misfits.push_back({"statement " + statement.name, error.what()});
        }
    }
    return misfits;
}

} // namespace

Project settleSourceEdit(const Project& before, Project edited, const Progress& progress) {
    edited = checkedAgainstRows(*before.schema, std::move(edited), progress);
    if (sameShape(*before.schema, *edited.schema)) {
        if (Workload respelled = followRenames(*edited.workload, *before.schema, *edited.schema);
            respelled != *edited.workload)
            edited.workload = std::move(respelled);
    }
    keepMirrors(before, edited);
    return edited;
}

std::vector<Misfit> newMisfits(const Project& before, const Project& after) {
    const std::vector<Misfit> known = misfitsOf(before);
    std::vector<Misfit> misfits = misfitsOf(after);
    std::erase_if(misfits, [&](const Misfit& misfit) { return std::ranges::find(known, misfit) != known.end(); });
    return misfits;
}

Reimport reimport(const Project& project, const Project& fresh, const Progress& progress) {
    Reimport result{withNewSource(project, *fresh.schema, fresh.rowFile)};
    keepMirrors(project, result.project);
    result.changes = compareSchemas(*project.schema, *result.project.schema);
    result.misfits = newMisfits(project, result.project);
    try {
        // New rows already fit the source itself, but not yet what was added by hand.
        const Schema& checked = fresh.rowFile.empty() ? *project.schema : *fresh.schema;
        result.project = checkedAgainstRows(checked, result.project, progress);
    } catch (const InputError& error) {
        if (!fresh.rowFile.empty())
            throw;
        result.project.rowFile.clear();
        result.misfits.push_back(
            {"the sample", fmt::format("It is now generated, as the old rows no longer fit. {}", error.what())});
    }
    return result;
}

} // namespace rowsmith
