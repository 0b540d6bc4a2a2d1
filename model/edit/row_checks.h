#pragma once

#include "model/progress.h"
#include "model/project.h"

namespace rowsmith {

/// Holds what an edit newly claims against the project's own rows, if it has any. Throws InputError if they break a
/// type, a NOT NULL or a key. A new foreign key that they break is kept, but is no longer `enforced`.
Project checkedAgainstRows(const Schema& before, Project edited, const Progress& progress = {});

} // namespace rowsmith
