#pragma once

#include "engine/lsm/filter.h"

#include <string_view>

namespace rowsmith::console {

/// Reads HBase's filter language, for the filters that the store has. Throws InputError.
lsm::Filter parseFilter(std::string_view text);

} // namespace rowsmith::console
