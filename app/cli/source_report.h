#pragma once

#include "app/actions/source_changes.h"
#include "app/cli/invocation.h"

#include <vector>

namespace rowsmith::cli {

/// As text, and as the JSON fields "changes" and "misfits".
void reportSourceChanges(Invocation& call, const std::vector<SchemaChange>& changes,
                         const std::vector<Misfit>& misfits);

} // namespace rowsmith::cli
