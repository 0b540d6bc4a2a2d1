#include "app/cli/command.h"
#include "app/cli/invocation.h"
#include "app/cli/output.h"
#include "model/price_fields.h"
#include "model/wording.h"
#include "rules/checks/check.h"
#include "rules/ownership/standing_lines.h"

#include <nlohmann/json.hpp>

namespace rowsmith::cli {
namespace {

Json billJson(const Standing& standing, const Bill& bill) {
    Json json;
    for (size_t item = 0; item < bill.items.size(); ++item)
        json[EnumNames<CostItem>::values[item]] = numberJson(bill.items[item]);
    json["total"] = numberJson(bill.total());
    json["ratio"] = numberJson(standing.ratio(bill));
    return json;
}

Json standingJson(const Standing& standing) {
    Json json = {{"performanceIndex", numberJson(standing.index)},
                 {"cost", numberJson(standing.ownership.bill.total())},
                 {"ratio", numberJson(standing.ratio(standing.ownership.bill))},
                 {"unranked", standing.design.fault.empty() ? Json() : Json(standing.design.fault)}};
    for (size_t measure = 0; measure < measureLabels.size(); ++measure)
        json["times"][EnumNames<Measure>::values[measure]] = {{"ms", numberJson(standing.design.ms[measure])},
                                                              {"score", numberJson(standing.scores[measure])}};
    for (const Ownership::Year& year : standing.ownership.years) {
        Json own = billJson(standing, year.bill);
        for (size_t kind = 0; kind < year.servers.size(); ++kind)
            own["servers"][EnumNames<ServerKind>::values[kind]] = numberJson(year.servers[kind].count);
        json["years"].push_back(std::move(own));
    }
    return json;
}

void addRow(TextRows& rows, const StandingLine& line, const std::string& indent) {
    rows.push_back({indent + line.label + (line.detail.empty() ? "" : " (" + line.detail + ")")});
    for (const Figure& figure : line.figures)
        rows.back().push_back(figure.text);
}

/// Adds to the `rows` of the text, and to the designs of the result.
std::string addStandings(Invocation& call, const std::vector<Contender>& designs, const Prices& prices,
                         TextRows& rows) {
    const std::vector<Standing> standings = rankDesigns(designs, prices);
    for (size_t i = 0; i < standings.size(); ++i)
        call.result()["designs"][i].update(standingJson(standings[i]));
    const Standing* best = bestStanding(standings);
    call.result()["bestRatio"] = best ? Json(best->design.name) : Json();
    rows.emplace_back(designs.size() + 1);
    for (const StandingLine& line : standingLines(standings, prices)) {
        addRow(rows, line, "");
        for (size_t part = 0; part < line.parts.size() && (!line.byYear || call.has("years")); ++part)
            addRow(rows, line.parts[part], "  ");
    }
    return standingVerdict(standings);
}

Status run(Invocation& call) {
    Project project = call.openProject();
    for (const std::string& assignment : call.repeatedOption("price"))
        setPrice(project.prices, assignment);
    const auto scenario = prepareScenario(project);
    const std::vector<Statement>& statements = project.workload->statements;
    std::vector<std::string> header{"Estimated"};
    TextRows rows{{"Mean statement"}, {"Storage"}, {"HTables"}, {"Errors"}, {"Warnings"}, {""}};
    for (const Statement& statement : statements)
        rows.push_back({statement.name});

    call.result()["designs"] = Json::array();
    std::vector<Contender> contenders;
    for (const Shared<Design>& design : project.designs) {
        call.progress().check();
        const Analysis analysis = analyse(scenario, design);
        const Findings findings = checkDesign(analysis);
        contenders.push_back(contenderOf(analysis, findings.errors));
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
            column.push_back(plan.error.empty() ? durationText(plan.cost.ms)
                             : plan.statement   ? "cannot run"
                                                : "not understood");
        }
        header.push_back(design->name);
        for (size_t row = 0; row < rows.size(); ++row)
            rows[row].push_back(std::move(column[row]));
        call.result()["designs"].push_back(std::move(json));
    }
    const std::string verdict = addStandings(call, contenders, project.prices, rows);
    call.print(textTable(header, rows) + '\n' + verdict);
    return Status::Fine;
}

} // namespace

Command compareCommand() {
    return {.name = "compare",
            .summary = "Set all designs side by side: time, storage, findings and cost-performance.",
            .arguments = {projectArgument()},
            .options = {{"years", "", "Give each year's cost by item."},
                        {.name = "price",
                         .valueName = "NAME=VALUE",
                         .help = "A price or weight for this run alone. The prices command lists and saves them.",
                         .repeatable = true}},
            .run = run};
}

} // namespace rowsmith::cli
