#pragma once

#include "app/cli/command.h"
#include "app/cli/invocation.h"
#include "engine/move/source_rows.h"

#include <vector>

namespace rowsmith::cli {

/// `options`, and after them those that choose the rows to move.
std::vector<Option> withRowOptions(std::vector<Option> options);

RowChoice rowChoice(const Invocation& call);

} // namespace rowsmith::cli
