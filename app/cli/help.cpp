#include "app/cli/help.h"

#include "app/cli/output.h"

#include <fmt/core.h>

namespace rowsmith::cli {
namespace {

std::string withValue(const std::string& spelling, const Option& option) {
    return option.valueName.empty() ? spelling : spelling + " " + option.valueName;
}

} // namespace

std::vector<Option> allOptions(const Command& command) {
    std::vector<Option> options = command.options;
    options.push_back({"json", "", "Print one JSON object in place of text."});
    options.push_back({"help", "", "Show this help.", 'h'});
    return options;
}

std::string usageLine(const Command& command) {
    std::string line = "rowsmith " + command.name;
    for (const Argument& argument : command.arguments) {
        if (argument.count == Argument::Count::One)
            line += " " + argument.name;
        else
            line += fmt::format(" [{}{}]", argument.name, argument.count == Argument::Count::Any ? "..." : "");
    }
    for (const Option& option : command.options) {
        if (option.required)
            line += withValue(option.letter ? fmt::format(" -{}", option.letter) : " --" + option.name, option);
    }
    return line + " [options]";
}

std::string commandHelp(const Command& command) {
    TextRows rows;
    for (const Argument& argument : command.arguments)
        rows.push_back({argument.name, argument.help});
    for (const Option& option : allOptions(command)) {
        const std::string letter = option.letter ? fmt::format("-{}, ", option.letter) : "";
        rows.push_back({withValue(letter + "--" + option.name, option), option.help});
    }
    return fmt::format("{}\n\nUsage: {}\n\n{}{}", command.summary, usageLine(command), textTable({}, rows, 2),
                       command.details.empty() ? "" : "\n" + command.details + "\n");
}

std::string programHelp() {
    TextRows rows;
    for (const Command& command : commands())
        rows.push_back({command.name, command.summary});
    return "Rowsmith designs HBase tables for a relational database.\n\n"
           "Usage: rowsmith [FILE]     opens the window\n"
           "       rowsmith COMMAND    needs no display; see rowsmith COMMAND --help\n"
           "       rowsmith --version\n\n" +
           textTable({}, rows, 2) +
           "\nExit status: 0 fine, 1 the design has errors or an answer differs, 2 bad input or usage.\n";
}

} // namespace rowsmith::cli
