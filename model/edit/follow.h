#pragma once

#include "model/project.h"

namespace rowsmith {

/// Puts in a schema that differs from the project's only in names, and respells the designs and positions to match.
void applyRenames(Project& project, Schema renamed);

/// Puts in any other schema. A member whose way to its parent went without saying, and no longer does, gets a `via`.
/// Positions are dropped and found as tables go and come.
void applySchema(Project& project, Schema schema);

} // namespace rowsmith
