#pragma once

#include "model/schema.h"

#include <string_view>

namespace rowsmith::script {

/// Weighs the signs of each database in the start of a script. Generic if there are none to speak of.
Dialect recogniseDialect(std::string_view head);

} // namespace rowsmith::script
