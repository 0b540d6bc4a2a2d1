#include "app/cli/command.h"
#include "app/cli/invocation.h"
#include "app/cli/output.h"
#include "model/wording.h"
#include "rules/checks/check.h"

#include <nlohmann/json.hpp>

namespace rowsmith::cli {
namespace {

Status run(Invocation& call) {
    const Project project = call.openProject();
    const auto scenario = prepareScenario(project);
    const std::vector<Statement>& statements = project.workload->statements;
    std::vector<std::string> header{"Estimated"};
    TextRows rows{{"Mean statement"}, {"Storage"}, {"HTables"}, {"Errors"}, {"Warnings"}, {""}};
    for (const Statement& statement : statements)
        rows.push_back({statement.name});

    call.result()["designs"] = Json::array();
    for (const Shared<Design>& design : project.designs) {
        const Analysis analysis = analyse(scenario, design);
        const Findings findings = checkDesign(analysis);
        Json json = {{"name", design->name},
                     {"workloadMs", analysis.workloadMs},
                     {"storageBytes", numberJson(std::round(analysis.storageBytes))},
                     {"htables", design->htables.size()},
                     {"errors", findings.errors},
                     {"warnings", findings.warnings},
                     {"statements", Json::array()}};
        std::vector<std::string> column{statements.empty() ? "-" : durationText(analysis.workloadMs),
                                        bytesText(analysis.storageBytes),
                                        std::to_string(design->htables.size()),
                                        std::to_string(findings.errors),
                                        std::to_string(findings.warnings),
                                        ""};
        for (size_t i = 0; i < statements.size(); ++i) {
            const Plan& plan = analysis.plans[i];
            json["statements"].push_back(
                {{"name", statements[i].name}, {"ms", plan.error.empty() ? Json(plan.cost.ms) : Json()}});
            column.push_back(plan.error.empty() ? durationText(plan.cost.ms) : "cannot run");
        }
        header.push_back(design->name);
        for (size_t row = 0; row < rows.size(); ++row)
            rows[row].push_back(std::move(column[row]));
        call.result()["designs"].push_back(std::move(json));
    }
    call.print(textTable(header, rows));
    return Status::Fine;
}

} // namespace

Command compareCommand() {
    return {.name = "compare",
            .summary = "Set all designs side by side: time, storage and findings.",
            .arguments = {projectArgument()},
            .run = run};
}

} // namespace rowsmith::cli
