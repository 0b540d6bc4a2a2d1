#pragma once

#include "model/design.h"
#include "model/schema.h"
#include "model/shared.h"

#include <cstdint>

namespace rowsmith::testing {

/// A design that loses nothing, made by the window's own edits: merges of every kind nested in each other, index
/// tables, families, salts, descending parts, and those encodings that keep values apart.
Design randomDesign(const Shared<Schema>& schema, uint64_t seed);

/// Adds search indexes, and keeps some tables in SQL, with or without the HTables that they had.
void addRandomOutside(Design& design, const Shared<Schema>& schema, uint64_t seed);

} // namespace rowsmith::testing
