#include "app/cli/advising.h"
#include "app/cli/output.h"
#include "model/wording.h"
#include "rules/advisor/advisor.h"
#include "rules/patterns/strategies.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace rowsmith::cli {
namespace {

void showCurve(Invocation& call, const Analysis& current) {
    Advisor advisor(current.scenario, *current.design, call.progress());
    TextRows rows;
    call.result()["curve"] = Json::array();
    for (const Advice& point : advisor.curve(call.progress())) {
        // Rounded up, so that the design fits when this is given as --budget.
        const double factor = std::ceil(100 * point.storageBytes / std::max(advisor.mirrorBytes(), 1.0)) / 100;
        call.result()["curve"].push_back({{"budget", factor},
                                          {"storageBytes", numberJson(std::round(point.storageBytes))},
                                          {"workloadMs", point.workloadMs},
                                          {"htables", point.design.htables.size()}});
        rows.push_back({fmt::format("{:.2f}", factor), bytesText(point.storageBytes), durationText(point.workloadMs),
                        std::to_string(point.design.htables.size())});
    }
    call.print(textTable({"--budget", "Storage", "Mean statement", "HTables"}, rows));
}

Status run(Invocation& call) {
    Project project = call.openProject();
    if (project.workload->statements.empty())
        throw InputError("The advisor needs statements. Add some with the workload command.");
    const Analysis current = analyse(prepareScenario(project), withPins(call, project));
    if (call.has("curve")) {
        showCurve(call, current);
        return Status::Fine;
    }
    constexpr size_t shown = 5;
    const double budget =
        budgetBytes(call, analyseStorage(current.scenario, mirrorDesign(current.schema())).storageBytes);
    const std::vector<SuggestedEdit> edits = suggestEdits(current, budget, shown, call.progress());
    if (edits.empty() && call.has("apply"))
        throw InputError("--apply", "no single edit makes this design cheaper within the budget");
    const auto applied = call.integerOption("apply", 1, std::ssize(edits));
    call.result() = {{"workloadMs", current.workloadMs}, {"edits", Json::array()}};
    for (int number = 1; const SuggestedEdit& edit : edits) {
        call.result()["edits"].push_back({{"title", edit.title},
                                          {"reason", edit.reason},
                                          {"workloadMs", edit.workloadMs},
                                          {"storageBytes", numberJson(std::round(edit.storageBytes))}});
        if (!applied || applied == number) {
            call.print(fmt::format("{}. {}: the mean statement goes from {} to {}, and storage from {} to {}.\n   {}",
                                   number, edit.title, durationText(current.workloadMs), durationText(edit.workloadMs),
                                   bytesText(current.storageBytes), bytesText(edit.storageBytes), edit.reason));
        }
        ++number;
    }
    if (edits.empty())
        call.print("No single edit makes this design cheaper within the budget.");
    if (applied) {
        project.setDesign(edits[*applied - 1].design);
        call.saveProject(project);
        call.print("Applied.");
    }
    return Status::Fine;
}

} // namespace

Command adviseCommand() {
    return {.name = "advise",
            .summary = "List the best next edits to a design, or what more storage would buy.",
            .arguments = {projectArgument()},
            .options = {{"apply", "N", "Make the edit with this number."},
                        {"curve", "", "Show the least cost at each storage budget."},
                        budgetOption(),
                        pinOption(),
                        designOption()},
            .run = run,
            .details = "For a whole new design, use design --strategy advised."};
}

} // namespace rowsmith::cli
