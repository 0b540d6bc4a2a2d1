#pragma once

#include "model/layout/layout.h"

namespace rowsmith {

/// Fills in the layout's search indexes and relational tables, and lists what cannot be resolved in its problems.
void resolveOutside(const Design& design, Layout& layout);

bool isSearchable(const Column& column);

} // namespace rowsmith
