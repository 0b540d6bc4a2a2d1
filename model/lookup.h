#pragma once

#include "model/schema.h"

#include <string_view>

// For names that the user typed. Each throws InputError, with the nearest name, if there is none such.

namespace rowsmith {

int tableNamed(const Schema& schema, std::string_view name);

/// Never the surrogate.
int columnNamed(const Table& table, std::string_view name);

} // namespace rowsmith
