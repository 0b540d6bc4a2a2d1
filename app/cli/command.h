#pragma once

#include <string>
#include <vector>

// To add a command: write commands/NAME.cpp with a function that returns its Command, and list that in commands.cpp.

namespace rowsmith::cli {

class Invocation;

/// Bad input or usage is thrown as InputError, which gives status 2.
enum class Status {
    Fine = 0,
    Faulty = 1,   ///< The design has errors, or an answer differs.
    BadInput = 2, ///< For a command that has reported it in its own result.
};

struct Argument {
    enum class Count { One, Optional, Any };

    std::string name; ///< In capitals.
    std::string help;
    Count count = Count::One; ///< Only the last argument may have another.
};

struct Option {
    std::string name;      ///< Without its dashes.
    std::string valueName; ///< In capitals; empty for a flag.
    std::string help;
    char letter = 0;
    bool required = false;
    bool repeatable = false;
};

struct Command {
    std::string name;
    std::string summary; ///< One line, for the list of commands.
    std::vector<Argument> arguments;
    std::vector<Option> options; ///< --json and --help come by themselves.
    Status (*run)(Invocation&) = nullptr;
    std::string details;         ///< The end of its help.
    bool changesProject = false; ///< Such commands take turns on the project that their first argument names.
};

/// In the order of the help.
const std::vector<Command>& commands();

/// What Invocation::openProject reads.
Argument projectArgument();
Option designOption();

} // namespace rowsmith::cli
