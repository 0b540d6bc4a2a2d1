#pragma once

#include "model/schema.h"

#include <cstdint>

namespace rowsmith {

/// Tables of every type, with composite, overlapping, self-referencing and cyclic foreign keys, unique keys, checks and
/// facts. The constraints may leave room for fewer rows than are declared.
Schema randomSchema(uint64_t seed, int tables);

} // namespace rowsmith
