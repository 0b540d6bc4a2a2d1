#pragma once

#include "model/edit/schema_diff.h"
#include "model/progress.h"
#include "model/project.h"

#include <string>
#include <vector>

namespace rowsmith {

/// Completes one edit of model/edit/source_edits.h: holds it against the project's own rows, which may take a while
/// and may throw InputError; respells statements after a rename; and keeps an untouched mirror design a mirror.
Project settleSourceEdit(const Project& before, Project edited, const Progress& progress = {});

struct Misfit {
    std::string subject; ///< "design mirror, HTable orders" or "statement recent_orders"
    std::string message;

    bool operator==(const Misfit&) const = default;
};

/// What fitted the source before and does not after, in any design or statement.
std::vector<Misfit> newMisfits(const Project& before, const Project& after);

struct Reimport {
    Project project;
    std::vector<SchemaChange> changes;
    std::vector<Misfit> misfits;
};

/// `fresh` is the newer source as importProject gives it. Only its schema and its rows are taken. If it has no rows
/// and the old ones no longer fit, the project goes on with a generated sample, and that is among the misfits.
Reimport reimport(const Project& project, const Project& fresh, const Progress& progress = {});

} // namespace rowsmith
