#pragma once

#include "engine/console/statement.h"
#include "engine/lsm/descriptor.h"
#include "engine/lsm/request.h"

#include <span>
#include <string>

// From the shell's arguments to the store's requests. All throw InputError, also for an option they do not know.

namespace rowsmith::console {

/// 'family' or 'family:qualifier'.
lsm::Column columnOf(const Literal& literal);

/// Each takes the arguments after the table's name, and for a get after the row.
lsm::TableDescriptor tableOf(std::string name, std::span<const Literal> arguments);
lsm::Selection selectionOf(std::span<const Literal> arguments);
lsm::Scan scanOf(std::span<const Literal> arguments);

} // namespace rowsmith::console
