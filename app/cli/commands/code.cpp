#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/export/java/java_export.h"
#include "model/wording.h"
#include "rules/plan/explain.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace rowsmith::cli {
namespace {

std::vector<Statement> chosenStatements(const Invocation& call, const Workload& workload) {
    const auto sql = call.option("sql");
    const auto name = call.option("query");
    if (sql && name)
        throw InputError("Give either --query or --sql, not both.");
    if (sql)
        return {{"statement", *sql}};
    if (workload.statements.empty())
        throw InputError("The project has no statements. Give one with --sql.");
    std::vector<std::string> names;
    for (const Statement& statement : workload.statements) {
        if (name && sameName(*name, statement.name))
            return {statement};
        names.push_back(statement.name);
    }
    if (name)
        throw InputError("--query",
                         fmt::format("there is no statement named {}. The workload has {}.", *name, listed(names)));
    return workload.statements;
}

std::string indented(std::string_view text) {
    std::string result = "    ";
    for (const char c : text)
        result += c == '\n' ? "\n    " : c == '\r' ? "" : std::string(1, c);
    return result;
}

Status run(Invocation& call) {
    const Project project = call.openProject();
    const Analysis analysis = analyse(prepareScenario(project), project.designs[project.currentDesign]);
    JavaMethods methods(analysis);
    Status status = Status::Fine;
    call.result() = {{"design", project.design().name}, {"queries", Json::array()}};
    for (const Statement& statement : chosenStatements(call, *project.workload)) {
        call.progress().check();
        const Plan plan = planStatement(analysis, prepareStatement(analysis.schema(), statement.sql));
        Json& json = call.result()["queries"].emplace_back(Json{{"name", statement.name}, {"sql", statement.sql}});
        if (!plan.error.empty()) {
            json["error"] = plan.error;
            call.print(fmt::format("{}\n  {}\n\n", statement.name, plan.error));
            status = std::max(status, call.has("sql") && !plan.statement ? Status::BadInput : Status::Faulty);
            continue;
        }
        std::string text = fmt::format("{}\n\n  Hybrid: one SQL statement\n{}\n\n  What Rowsmith sends for it\n",
                                       statement.name, indented(statement.sql));
        json["plan"] = Json::array();
        for (const PlanStep& step : explainPlan(analysis, plan)) {
            json["plan"].push_back({{"step", step.step}, {"title", step.title}, {"detail", step.detail}});
            text += fmt::format("    {}. {}{}{}\n", json["plan"].size(), step.title, step.detail.empty() ? "" : ": ",
                                step.detail);
        }
        const javagen::Method method = methods.methodFor(statement, plan);
        json.update({{"java", method.code}, {"gap", method.gap}});
        text += "\n  Native: the application's own code, as in the java export\n";
        if (!method.gap.empty())
            text += fmt::format("    {}.\n\n", capitalised(method.gap));
        call.print(text + method.code);
    }
    return status;
}

} // namespace

Command codeCommand() {
    return {.name = "code",
            .summary = "Show a statement both ways: as one SQL statement, and as the Java code that does the same.",
            .arguments = {projectArgument()},
            .options = {{"query", "NAME", "One statement of the workload. The default is all of them."},
                        {"sql", "TEXT", "A statement that is not in the workload."},
                        designOption()},
            .run = run};
}

} // namespace rowsmith::cli
