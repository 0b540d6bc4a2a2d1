#include "app/cli/invocation.h"

#include "app/cli/output.h"
#include "model/file/project_file.h"
#include "model/import/text.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <charconv>
#include <ostream>

namespace rowsmith::cli {
namespace {

template <typename Number>
std::optional<Number> parseWithin(std::string_view name, const std::optional<std::string>& text, Number lowest,
                                  Number highest) {
    if (!text)
        return std::nullopt;
    const std::string place = fmt::format("--{}", name);
    Number value{};
    const char* end = text->data() + text->size();
    const auto parsed = std::from_chars(text->data(), end, value);
    if (parsed.ec != std::errc() || parsed.ptr != end) {
        const char* kind = std::is_integral_v<Number> ? "a whole number" : "a number";
        throw InputError(place, fmt::format("expected {}, but found \"{}\"", kind, *text));
    }
    if (value >= lowest && value <= highest)
        return value;
    throw InputError(place, value > highest ? fmt::format("this must be at most {}", highest)
                                            : fmt::format("this must be at least {}", lowest));
}

} // namespace

Invocation::Invocation(Words words, const Console& console, Json& result)
    : words_(std::move(words)), console_(console), result_(result), progress_{console.stop} {
    if (console.showProgress)
        progress_.listener = [this](std::string_view stage, double fraction) { drawProgress(stage, fraction); };
}

Invocation::~Invocation() {
    eraseProgress();
}

std::optional<std::string> Invocation::option(std::string_view name) const {
    const auto values = repeatedOption(name);
    return values.empty() ? std::nullopt : std::optional(values.back());
}

std::vector<std::string> Invocation::repeatedOption(std::string_view name) const {
    const auto found = words_.options.find(name);
    return found == words_.options.end() ? std::vector<std::string>() : found->second;
}

std::optional<int64_t> Invocation::integerOption(std::string_view name, int64_t lowest, int64_t highest) const {
    return parseWithin(name, option(name), lowest, highest);
}

std::optional<double> Invocation::numberOption(std::string_view name, double lowest, double highest) const {
    return parseWithin(name, option(name), lowest, highest);
}

std::optional<int> Invocation::choiceOption(std::string_view name, const std::vector<std::string>& choices) const {
    const auto text = option(name);
    if (!text)
        return std::nullopt;
    for (int i = 0; i < std::ssize(choices); ++i) {
        if (sameName(choices[i], *text))
            return i;
    }
    throw InputError(fmt::format("--{}", name),
                     fmt::format("\"{}\" is not one of {}", *text, listed(choices, choices.size())));
}

Project Invocation::openProject() const {
    if (lock_)
        openedBytes_ = readFileBytes(arguments().at(0));
    Project project = loadProject(arguments().at(0));
    if (const auto design = option("design"))
        project.chooseDesign(*design);
    return project;
}

void Invocation::saveProject(const Project& project) const {
    checkBeforeSaving();
    rowsmith::saveProject(project, arguments().at(0));
    openedBytes_.reset();
}

void Invocation::checkBeforeSaving() const {
    progress_.check();
    if (openedBytes_ && *openedBytes_ != readFileBytes(arguments().at(0)))
        throw InputError(arguments().at(0),
                         "another program changed it meanwhile, so nothing was saved. Run the command again");
}

void Invocation::lockProject(const std::filesystem::path& file) {
    lock_.emplace(file, progress_,
                  [&] { message(fmt::format("Waiting for another command to finish with {}.", file.string())); });
}

void Invocation::print(std::string_view text) {
    if (!wantsJson())
        write(console_.out, text);
}

void Invocation::message(std::string_view text) {
    write(console_.err, text);
}

void Invocation::write(std::ostream& stream, std::string_view text) {
    const std::lock_guard lock(streams_);
    eraseProgress();
    stream << terminalText(text) << (text.ends_with('\n') ? "" : "\n") << std::flush;
}

void Invocation::drawProgress(std::string_view stage, double fraction) {
    const std::lock_guard lock(streams_);
    const auto now = std::chrono::steady_clock::now();
    if (now - lastDrawn_ < std::chrono::milliseconds(150))
        return;
    lastDrawn_ = now;
    progressShown_ = true;
    console_.err << fmt::format("\r\x1b[K{:.70} {:.0f}%", terminalText(stage), 100 * fraction) << std::flush;
}

void Invocation::eraseProgress() {
    if (std::exchange(progressShown_, false))
        console_.err << "\r\x1b[K" << std::flush;
}

} // namespace rowsmith::cli
