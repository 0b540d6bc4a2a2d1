#pragma once

#include "model/value.h"

#include <optional>

namespace rowsmith {

/// A fitted value a little above the given one, or below it for negative `steps`. A step is 1, a decimal's last place,
/// a second or a day. Nothing where the type has no such value.
std::optional<Value> nearbyValue(const Value& value, const Type& type, int steps);

} // namespace rowsmith
