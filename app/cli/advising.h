#pragma once

#include "app/cli/command.h"
#include "app/cli/invocation.h"

namespace rowsmith::cli {

/// What the commands that ask the advisor take.
Option budgetOption();
Option pinOption();

double budgetBytes(const Invocation& call, double mirrorBytes);

/// The design with the HTables that --pin names pinned too.
Design withPins(const Invocation& call, const Project& project);

} // namespace rowsmith::cli
