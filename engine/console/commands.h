#pragma once

#include "engine/console/console.h"
#include "engine/console/statement.h"
#include "engine/lsm/store.h"

#include <stop_token>

namespace rowsmith::console {

/// Throws InputError, or what the store throws.
void execute(const Statement& statement, lsm::Store& store, Output& output, const std::stop_token& stop);

} // namespace rowsmith::console
