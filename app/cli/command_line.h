#pragma once

#include <iosfwd>
#include <stop_token>
#include <string>
#include <vector>

namespace rowsmith::cli {

struct Console {
    std::istream& in;
    std::ostream& out;
    std::ostream& err;
    bool showProgress = false; ///< `err` is a terminal, where a line can be redrawn.
    std::stop_token stop;
    bool typed = false; ///< `in` is a terminal.
};

/// Runs the command that `words` give (the program's name is not among them) and returns the exit status.
int runCommandLine(std::vector<std::string> words, const Console& console);

/// Whether the words are no command, but nothing, a file to open, or Qt's own options.
bool asksForWindow(const std::vector<std::string>& words);

} // namespace rowsmith::cli
