#pragma once

#include "app/cli/command.h"

#include <string>
#include <vector>

namespace rowsmith::cli {

/// The command's own options, then those that every command has.
std::vector<Option> allOptions(const Command& command);

/// "rowsmith import SOURCE -o PROJECT [options]"
std::string usageLine(const Command& command);

std::string commandHelp(const Command& command);
std::string programHelp();

} // namespace rowsmith::cli
