#pragma once

#include "app/cli/command_line.h"
#include "model/file/project_lock.h"
#include "model/names.h"
#include "model/progress.h"
#include "model/project.h"

#include <nlohmann/json_fwd.hpp>

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rowsmith::cli {

using Json = nlohmann::ordered_json;

/// A command line that has been checked against its Command.
struct Words {
    std::vector<std::string> arguments;
    std::map<std::string, std::vector<std::string>, std::less<>> options; ///< Those given. A flag has no values.
};

/// One run of a command: what it was given, and where its answer goes. A command fills result() and calls print();
/// the user sees the first with --json and the second without.
class Invocation {
public:
    Invocation(Words words, const Console& console, Json& result);
    ~Invocation();

    const std::vector<std::string>& arguments() const { return words_.arguments; }
    bool has(std::string_view option) const { return words_.options.contains(option); }
    std::optional<std::string> option(std::string_view name) const;
    std::vector<std::string> repeatedOption(std::string_view name) const;

    /// These throw InputError, naming the option, for a value that is malformed or out of range.
    std::optional<int64_t> integerOption(std::string_view name, int64_t lowest = 0, int64_t highest = INT64_MAX) const;
    std::optional<double> numberOption(std::string_view name, double lowest = 0, double highest = 1e18) const;
    std::optional<int> choiceOption(std::string_view name, const std::vector<std::string>& choices) const;

    template <typename Enum>
    std::optional<Enum> enumOption(std::string_view name) const {
        const auto& names = EnumNames<Enum>::values;
        const auto index = choiceOption(name, {names.begin(), names.end()});
        return index ? std::optional(static_cast<Enum>(*index)) : std::nullopt;
    }

    /// The project that the first argument names, with the design of --design made current.
    Project openProject() const;
    /// Writes it back.
    void saveProject(const Project& project) const;
    /// Throws if the job should stop, or if the window or an editor has changed the project since it was opened.
    void checkBeforeSaving() const;
    /// Waits until no other command is changing this project, and keeps the others waiting until this one ends.
    void lockProject(const std::filesystem::path& file);

    /// The object that --json prints.
    Json& result() { return result_; }
    bool wantsJson() const { return has("json"); }
    /// Text for people, made harmless by terminalText and ended with a new line unless it has one. Dropped under
    /// --json.
    void print(std::string_view text);
    /// A line on standard error.
    void message(std::string_view text);

    /// Draws on standard error if that is a terminal, and stops on Ctrl-C.
    const Progress& progress() const { return progress_; }
    /// For a command that talks, such as a console.
    const Console& console() const { return console_; }

private:
    void write(std::ostream& stream, std::string_view text);
    void drawProgress(std::string_view stage, double fraction);
    void eraseProgress();

    Words words_;
    const Console& console_;
    Json& result_;
    Progress progress_;
    std::optional<ProjectLock> lock_;
    mutable std::optional<std::string> openedBytes_;
    std::mutex streams_;
    std::chrono::steady_clock::time_point lastDrawn_ = std::chrono::steady_clock::now();
    bool progressShown_ = false;
};

} // namespace rowsmith::cli
