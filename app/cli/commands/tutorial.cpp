#include "app/cli/command.h"
#include "app/cli/invocation.h"
#include "app/cli/output.h"
#include "app/cli/sampling.h"
#include "app/tutorials/reading.h"
#include "model/error.h"
#include "model/file/project_file.h"
#include "rules/plan/scenario.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <sstream>

namespace rowsmith::cli {
namespace {

using namespace tutorials;

void list(Invocation& call) {
    call.result()["tutorials"] = Json::array();
    int number = 0;
    for (const Tutorial& tutorial : builtInTutorials()) {
        call.result()["tutorials"].push_back({{"number", ++number},
                                              {"name", tutorial.id},
                                              {"title", tutorial.title},
                                              {"summary", tutorial.summary},
                                              {"steps", tutorial.steps.size()}});
        call.print(fmt::format("{}. {} ({})\n{}", number, tutorial.title, tutorial.id, paragraph(tutorial.summary, 3)));
    }
    call.print("\nRead one with: rowsmith tutorial 1\nOr take it in the window, from the start page.");
}

void write(Invocation& call, const Script& script, const std::filesystem::path& file) {
    if (exists(file) && !call.has("force"))
        throw InputError(file.string(), "this exists. --force replaces it.");
    const auto step = call.integerOption("after", 0, script.stepCount());
    const Project& project = step ? script.before(static_cast<int>(*step)) : script.example();
    if (project.designs.empty())
        throw InputError("--after", "this tutorial has no project until a later step.");
    saveProject(project, file);
    call.result()["project"] = file.string();
    call.print(fmt::format("Wrote the project of \"{}\" to {}.", script.tutorial().title, file.string()));
}

std::string paragraphs(const std::string& text) {
    std::string wrapped;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);)
        wrapped += paragraph(line, 3) + '\n';
    return wrapped;
}

void print(Invocation& call, const Step& step, int number, const Readings& readings) {
    const auto filled = [](const Prose& prose, const std::map<std::string, std::string>& figures = {}) {
        return plainText(prose, [&](const std::string& figure) { return figures.at(figure); });
    };
    const std::string text = filled(step.text, readings.text);
    const std::string result = filled(step.result, readings.result);
    std::vector<std::string> moves;
    std::string list;
    for (const Move& move : step.moves) {
        moves.push_back(filled(move.say) + (move.kind == Move::Kind::Console ? ": " + move.text : ""));
        list += "   > " + moves.back() + '\n';
    }
    TextRows table;
    for (const std::vector<Prose>& row : step.table) {
        table.emplace_back();
        for (const Prose& cell : row)
            table.back().push_back(filled(cell, readings.result));
    }
    call.print(fmt::format("{}. {}\n\n{}{}{}{}", number, step.title, paragraphs(text), list.empty() ? "" : list + '\n',
                           table.empty() ? "" : textTable(table[0], {table.begin() + 1, table.end()}, 3) + '\n',
                           paragraphs(result)));
    for (const std::string& doubt : readings.doubts)
        call.message(fmt::format("The figures do not bear out step {}: {}", number, doubt));
    call.result()["steps"].push_back({{"title", step.title},
                                      {"text", text},
                                      {"moves", moves},
                                      {"hint", filled(step.hint)},
                                      {"result", result},
                                      {"table", table},
                                      {"doubts", readings.doubts}});
}

Status read(Invocation& call, const Script& script) {
    SampleOptions options = sampleOptions(call);
    if (!call.has("sample"))
        options.rows = script.tutorial().sampleRows;
    const auto given = givenParameters(call, [&](const std::string& name) {
        const auto scenario = prepareScenario(script.example());
        return std::ranges::any_of(scenario->statements, [&](const PreparedStatement& each) {
            return each.bound && std::ranges::count(each.bound->parameters, name, &Parameter::name) > 0;
        });
    });
    call.result() = {{"name", script.tutorial().id}, {"title", script.tutorial().title}, {"steps", Json::array()}};
    call.print(script.tutorial().title + "\n\n");
    Status status = Status::Fine;
    readThrough(
        script, options, given,
        [&](int step, const Readings& readings) {
            print(call, script.step(step), step + 1, readings);
            if (!readings.doubts.empty())
                status = Status::Faulty;
        },
        call.progress());
    return status;
}

Status run(Invocation& call) {
    const auto output = call.option("output");
    if (call.has("after") && !output)
        throw InputError("--after", "say with -o where to write the project.");
    if (call.arguments().empty()) {
        if (output)
            throw InputError("Say which tutorial's project to write, as in: rowsmith tutorial 1 -o hospital.rowsmith");
        list(call);
        return Status::Fine;
    }
    const Script script(tutorialNamed(call.arguments()[0]), call.progress());
    if (!output)
        return read(call, script);
    write(call, script, *output);
    return Status::Fine;
}

} // namespace

Command tutorialCommand() {
    return {.name = "tutorial",
            .summary = "List the tutorials, read one with its figures, or write its project.",
            .arguments = {{"TUTORIAL", "Its number, its name, or a tutorial's file.", Argument::Count::Optional}},
            .options = {{"output", "PROJECT", "Write its project, and print no steps.", 'o'},
                        {"after", "STEP", "Write the project as it is after this step, and not as it starts."},
                        {"force", "", "Replace whatever PROJECT is now."},
                        {"sample", "ROWS", "Rows of the sample, over all tables. The default is the tutorial's own."},
                        seedOption(),
                        parameterOption()},
            .run = run,
            .details = "Every figure is worked out as you read. The status is 1 if one does not bear out the words."};
}

} // namespace rowsmith::cli
