#include "app/cli/command_line.h"

#include "app/cli/command.h"
#include "app/cli/help.h"
#include "app/cli/invocation.h"
#include "app/cli/output.h"
#include "model/file/json.h"
#include "rules/checks/blocked.h"

#include <QCommandLineParser>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <filesystem>
#include <ostream>

namespace rowsmith::cli {
namespace {

constexpr int badInput = 2;
constexpr int interrupted = 130;

const Command* findCommand(const std::string& name) {
    const auto found = std::ranges::find(commands(), name, &Command::name);
    return found == commands().end() ? nullptr : &*found;
}

bool asksForHelp(const std::string& word) {
    return word == "help" || word == "--help" || word == "-h";
}

template <typename Named>
std::string suggestion(const std::string& word, const std::vector<Named>& known, std::string_view prefix = {}) {
    std::vector<std::string> names(known.size());
    std::ranges::transform(known, names.begin(), &Named::name);
    const auto nearest = nearestName(word, names);
    return nearest ? fmt::format(" Did you mean {}{}?", prefix, *nearest) : "";
}

const Command& commandNamed(const std::string& name) {
    if (const Command* command = findCommand(name))
        return *command;
    if (asksForWindow({name}) && !name.starts_with('-'))
        throw InputError("This build has no window, so it needs a command. rowsmith --help lists them.");
    throw InputError(fmt::format("There is no command or file \"{}\".{} rowsmith --help lists the commands.", name,
                                 suggestion(name, commands())));
}

[[noreturn]] void failUsage(const Command& command, const std::string& cause) {
    throw InputError(fmt::format("{}\nUsage: {}", cause, usageLine(command)));
}

Words parseWords(const Command& command, const std::vector<std::string>& given) {
    // Latin-1 carries any bytes through unchanged, whatever the encoding of a file's name.
    const auto toQt = [](const std::string& word) { return QString::fromLatin1(word.data(), std::ssize(word)); };
    const auto fromQt = [](const QStringList& words) {
        std::vector<std::string> plain;
        for (const QString& word : words)
            plain.push_back(word.toLatin1().toStdString());
        return plain;
    };
    const std::vector<Option> options = allOptions(command);
    QCommandLineParser parser;
    for (const Option& option : options) {
        QStringList names{toQt(option.name)};
        if (option.letter)
            names << QChar(option.letter);
        parser.addOption({names, {}, toQt(option.valueName)});
    }
    QStringList qtWords;
    std::ranges::transform(given, std::back_inserter(qtWords), toQt);
    if (!parser.parse(qtWords)) {
        const auto unknown = fromQt(parser.unknownOptionNames());
        if (unknown.empty())
            failUsage(command, parser.errorText().toLatin1().toStdString());
        failUsage(command, fmt::format("There is no option {}{}.{}", unknown[0].size() > 1 ? "--" : "-", unknown[0],
                                       suggestion(unknown[0], options, "--")));
    }
    Words words{fromQt(parser.positionalArguments())};
    for (const Option& option : options) {
        if (parser.isSet(toQt(option.name)))
            words.options[option.name] = fromQt(parser.values(toQt(option.name)));
    }
    return words;
}

void checkWords(const Command& command, const Words& words) {
    const auto& expected = command.arguments;
    const size_t count = words.arguments.size();
    if (count < expected.size() && expected[count].count == Argument::Count::One)
        failUsage(command, expected[count].name + " is missing.");
    if (count > expected.size() && (expected.empty() || expected.back().count != Argument::Count::Any))
        failUsage(command, fmt::format("\"{}\" is one argument too many.", words.arguments[expected.size()]));
    for (const Option& option : command.options) {
        const auto found = words.options.find(option.name);
        if (found == words.options.end() && option.required)
            failUsage(command, fmt::format("--{} is missing.", option.name));
        if (found != words.options.end() && found->second.size() > 1 && !option.repeatable)
            failUsage(command, fmt::format("--{} is given more than once.", option.name));
    }
}

Status dispatch(const std::vector<std::string>& given, bool json, const Console& console, Json& result) {
    const auto answer = [&](const char* field, const std::string& value, const std::string& text) {
        result[field] = value;
        if (!json)
            console.out << text;
        return Status::Fine;
    };
    const auto help = [&](const std::string& text) { return answer("help", text, text); };

    if (given.empty() || given[0] == "--json")
        throw InputError("A command is needed. rowsmith --help lists them.");
    if (given[0] == "--version")
        return answer("version", ROWSMITH_VERSION, "rowsmith " ROWSMITH_VERSION "\n");
    if (asksForHelp(given[0]))
        return help(given.size() > 1 && given[1] != "--json" ? commandHelp(commandNamed(given[1])) : programHelp());

    const Command& command = commandNamed(given[0]);
    Words words = parseWords(command, given);
    if (words.options.contains("help"))
        return help(commandHelp(command));
    checkWords(command, words);
    Invocation invocation(std::move(words), console, result);
    if (command.changesProject && !invocation.arguments().empty())
        invocation.lockProject(invocation.arguments()[0]);
    return command.run(invocation);
}

} // namespace

int runCommandLine(std::vector<std::string> words, const Console& console) {
    if (words.size() > 1 && words[0] == "--json")
        std::swap(words[0], words[1]);
    const auto optionsEnd = std::ranges::find(words, "--");
    const bool json = std::find(words.begin(), optionsEnd, "--json") != optionsEnd;

    Json result = Json::object();
    int status = 0;
    try {
        status = static_cast<int>(dispatch(words, json, console, result));
    } catch (const std::exception& error) {
        status = dynamic_cast<const Cancelled*>(&error)         ? interrupted
                 : dynamic_cast<const BlockedByErrors*>(&error) ? static_cast<int>(Status::Faulty)
                                                                : badInput;
        console.err << "rowsmith: " << terminalText(error.what()) << '\n';
        result = {{"error", error.what()}};
    }
    if (json)
        console.out << json::readableText(result);
    if (!console.out.flush()) {
        console.err << "rowsmith: standard output cannot be written\n";
        return badInput;
    }
    return status;
}

bool asksForWindow(const std::vector<std::string>& words) {
    if (words.empty())
        return true;
    const std::string& first = words[0];
    if (findCommand(first) || asksForHelp(first) || first.starts_with("--"))
        return false;
    std::error_code missing;
    return first.starts_with('-') || std::filesystem::exists(first, missing);
}

} // namespace rowsmith::cli
