#include "app/actions/source_changes.h"
#include "app/cli/command.h"
#include "app/cli/invocation.h"
#include "app/cli/output.h"
#include "model/edit/source_edits.h"
#include "model/wording.h"
#include "rules/source/key_suggestions.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace rowsmith::cli {
namespace {

std::vector<bool> chosenOf(const Invocation& call, size_t count) {
    const std::vector<std::string> only = call.repeatedOption("only");
    if (!only.empty() && !call.has("accept"))
        throw InputError("--only", "this goes with --accept");
    std::vector<bool> chosen(count, only.empty() && call.has("accept"));
    for (const std::string& number : only) {
        size_t index = 0;
        while (index < count && std::to_string(index + 1) != number)
            ++index;
        if (index == count)
            throw InputError("--only", fmt::format("there is no suggestion \"{}\"", number));
        chosen[index] = true;
    }
    return chosen;
}

Status run(Invocation& call) {
    const Project project = call.openProject();
    const std::vector<KeySuggestion> suggestions = suggestForeignKeys(project, call.progress());
    const std::vector<bool> chosen = chosenOf(call, suggestions.size());

    std::vector<std::pair<int, ForeignKey>> keys;
    TextRows rows;
    Json& list = call.result()["suggestions"] = Json::array();
    for (size_t i = 0; i < suggestions.size(); ++i) {
        const KeySuggestion& suggestion = suggestions[i];
        const Table& child = project.schema->tables[suggestion.table];
        const Table& parent = project.schema->tables[suggestion.key.table];
        if (chosen[i])
            keys.emplace_back(suggestion.table, suggestion.key);
        rows.push_back({std::to_string(i + 1), suggestion.title, suggestion.reason});
        list.push_back({{"table", child.name},
                        {"columns", child.columnNames(suggestion.key.columns)},
                        {"parent", parent.name},
                        {"references", parent.columnNames(suggestion.key.references)},
                        {"reason", suggestion.reason},
                        {"accepted", chosen[i]}});
    }
    const auto accepted = std::ranges::count(chosen, true);
    if (accepted > 0)
        call.saveProject(settleSourceEdit(project, addForeignKeys(project, keys), call.progress()));
    if (suggestions.empty())
        call.print("No undeclared foreign key was found.");
    else
        call.print(textTable({}, rows) + "\n" +
                   (accepted > 0 ? "Added " + counted(accepted, "foreign key") + "." : "--accept adds them."));
    return Status::Fine;
}

} // namespace

Command suggestKeysCommand() {
    return {.name = "suggest-keys",
            .summary = "Find foreign keys that the source does not declare.",
            .arguments = {projectArgument()},
            .options = {{"accept", "", "Add them to the project."},
                        {.name = "only",
                         .valueName = "N",
                         .help = "Accept just this one. May be repeated.",
                         .repeatable = true}},
            .run = run};
}

} // namespace rowsmith::cli
