#pragma once

#include "model/value.h"

#include <cstdint>

namespace rowsmith {

/// The same for two fitted values that the collation calls equal, with every bit stirred.
uint64_t hashValue(const Value& value, const Collation& collation);

} // namespace rowsmith
