#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/sampling.h"
#include "app/cli/server_options.h"
#include "engine/remote/on_cluster.h"
#include "engine/run/sample_runner.h"
#include "model/wording.h"
#include "rules/plan/cost_counters.h"
#include "rules/plan/explain.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace rowsmith::cli {
namespace {

constexpr size_t shownRows = 20;

bool isKnown(const CostCounter& counter, bool onCluster) {
    return !onCluster || clusterReports(counter.member);
}

Json costJson(const Cost& cost, bool onCluster = false) {
    Json json;
    for (const CostCounter& counter : costCounters)
        json[counter.name] =
            isKnown(counter, onCluster) ? numberJson(std::round(cost.*counter.member * 1000) / 1000) : Json();
    for (const CostCounter& counter : outsideCounters) {
        if (cost.*counter.member > 0)
            json[counter.name] = numberJson(std::round(cost.*counter.member * 1000) / 1000);
    }
    return json;
}

Json runJson(const Plan& plan, const std::vector<PlanStep>& steps, const SampleRun& run, bool onCluster) {
    const BoundStatement& statement = *plan.statement;
    Json json = {
        {"parameters", Json::object()}, {"plan", Json::array()}, {"columns", Json::array()}, {"rows", Json::array()}};
    for (size_t i = 0; i < run.parameters.size(); ++i)
        json["parameters"][statement.parameters[i].name] = valueJson(run.parameters[i], statement.parameters[i].type);
    for (const PlanStep& step : steps) {
        json["plan"].push_back({{"step", step.step},
                                {"title", step.title},
                                {"detail", step.detail},
                                {"why", step.why},
                                {"estimated", costJson(step.cost)}});
        if (step.access >= 0 && !onCluster)
            json["plan"].back()["measured"] = costJson(run.outcome.accesses[step.access].cost);
    }
    for (size_t column = 0; !plan.write && column < statement.results.size(); ++column)
        json["columns"].push_back(statement.results[column].name);
    for (const Row& row : run.outcome.rows) {
        Json values = Json::array();
        for (size_t column = 0; column < row.size(); ++column)
            values.push_back(valueJson(row[column], statement.results[column].type));
        json["rows"].push_back(std::move(values));
    }
    if (plan.write) {
        json["changedRows"] = run.outcome.changedRows;
        json["atomic"] = plan.write->atomic;
    }
    json["measured"] = costJson(run.outcome.cost, onCluster);
    json["measured"]["clusterMs"] = run.outcome.clusterMs;
    json["estimated"] = costJson(plan.cost);
    return json;
}

std::string rowsText(const BoundStatement& statement, const std::vector<Row>& rows, size_t most) {
    std::vector<std::string> header;
    header.reserve(statement.results.size());
    for (const ResultColumn& column : statement.results)
        header.push_back(column.name);
    TextRows cells;
    for (const Row& row : std::span(rows).first(std::min(most, rows.size()))) {
        cells.emplace_back();
        for (const Value& value : row)
            cells.back().push_back(fmt::format("{:.60}", displayText(value)));
    }
    return textTable(header, cells, 2) + fmt::format("  {} row{}{}\n", rows.size(), rows.size() == 1 ? "" : "s",
                                                     rows.size() > most ? "; --all shows them all" : "");
}

std::string outsideText(const Cost& measured, const Cost& estimated) {
    std::vector<std::string> header{"Outside HBase"};
    TextRows costs{{"Measured"}, {"Estimated in production"}};
    for (const CostCounter& counter : outsideCounters) {
        if (measured.*counter.member <= 0 && estimated.*counter.member <= 0)
            continue;
        header.emplace_back(counter.label);
        costs[0].push_back(counter.text(measured.*counter.member));
        costs[1].push_back(counter.text(estimated.*counter.member));
    }
    return header.size() > 1 ? '\n' + textTable(header, costs, 2) : "";
}

std::string runText(const Plan& plan, const std::vector<PlanStep>& steps, const SampleRun& run, size_t mostRows,
                    bool onCluster) {
    std::string text;
    for (size_t i = 0; i < run.parameters.size(); ++i)
        text += fmt::format("  :{} = {:.60}\n", plan.statement->parameters[i].name, displayText(run.parameters[i]));
    for (size_t i = 0; i < steps.size(); ++i)
        text += fmt::format("  {}. {}{}{}\n     {}\n", i + 1, steps[i].title, steps[i].detail.empty() ? "" : ": ",
                            steps[i].detail, steps[i].why);
    text += '\n';
    text += plan.write
                ? fmt::format("  It changed {}{}.\n", counted(static_cast<double>(run.outcome.changedRows), "row"),
                              onCluster ? " on the cluster" : "; the sample is as before")
                : rowsText(*plan.statement, run.outcome.rows, mostRows);
    std::vector<std::string> header{""};
    TextRows costs{{onCluster ? "Measured on the cluster" : "Measured on the sample"}, {"Estimated in production"}};
    for (const CostCounter& counter : costCounters) {
        if (counter.member == &Cost::rowsWritten && !plan.write)
            continue;
        header.emplace_back(counter.label);
        costs[0].push_back(isKnown(counter, onCluster) ? counter.text(run.outcome.cost.*counter.member) : "-");
        costs[1].push_back(counter.text(plan.cost.*counter.member));
    }
    return text + '\n' + textTable(header, costs, 2) + outsideText(run.outcome.cost, plan.cost);
}

using NamedPlans = std::vector<std::pair<std::string, Plan>>;

NamedPlans chosenPlans(const Invocation& call, const Analysis& analysis) {
    const auto sql = call.option("sql");
    const auto name = call.option("query");
    if (sql && name)
        throw InputError("Give either --query or --sql, not both.");
    if (sql) {
        const PreparedStatement statement = prepareStatement(analysis.schema(), *sql);
        return {{"sql", planStatement(analysis, statement)}};
    }
    NamedPlans plans;
    std::vector<std::string> names;
    for (const Statement& statement : analysis.scenario->workload->statements) {
        const Plan& plan = analysis.plans[names.size()];
        names.push_back(statement.name);
        if (name ? sameName(*name, statement.name) : call.has("writes") || !plan.statement || !plan.statement->write)
            plans.emplace_back(statement.name, plan);
    }
    if (names.empty())
        throw InputError("The project has no statements. Give one with --sql.");
    if (name && plans.empty())
        throw InputError("--query",
                         fmt::format("there is no statement named {}. The workload has {}.", *name, listed(names)));
    return plans;
}

std::optional<ClusterAddress> chosenCluster(const Invocation& call, const NamedPlans& plans) {
    const auto url = call.option("on");
    for (const auto& [name, plan] : plans) {
        if (url && plan.write && !call.has("writes"))
            throw InputError(fmt::format("{} would change the cluster's data for good. Add --writes to let it.", name));
    }
    return url ? std::optional(parseClusterUrl(*url)) : std::nullopt;
}

SampleRun runRemotely(const Invocation& call, const Analysis& analysis, const Plan& plan,
                      const std::map<std::string, std::string>& given, const Sample& sample, Cluster& cluster) {
    if (!plan.error.empty())
        throw InputError(plan.error);
    const Row parameters = chooseParameters(sample, *plan.statement, given, sampleOptions(call).seed);
    return {parameters, runOnCluster(analysis, plan, parameters, cluster, call.progress())};
}

Status run(Invocation& call) {
    const Project project = call.openProject();
    const Analysis analysis = analyse(prepareScenario(project), project.designs[project.currentDesign]);
    const NamedPlans plans = chosenPlans(call, analysis);
    const auto given = givenParameters(call, [&](const std::string& name) {
        return std::ranges::any_of(plans, [&](const auto& each) {
            return !each.second.statement ||
                   std::ranges::count(each.second.statement->parameters, name, &Parameter::name) > 0;
        });
    });
    const OutsideAddresses outside = outsideAddresses(call);
    std::optional<OutsideServers> servers;
    std::optional<Cluster> cluster;
    if (const auto address = chosenCluster(call, plans))
        cluster.emplace(*address, call.progress().stop).outside = servers.emplace(outside, call.progress()).backends();
    SampleRunner runner;
    runner.prepare(project, sampleOptions(call), call.progress());
    // A value that does not fit is the caller's mistake, and no fault of the design.
    if (plans.size() == 1 && plans.front().second.statement && !given.empty())
        chooseParameters(runner.store().sample(), *plans.front().second.statement, given, 0);
    if (!cluster)
        useServers(runner.store(), outside, call.progress());

    Status status = Status::Fine;
    call.result() = {{"design", project.design().name}, {"queries", Json::array()}};
    for (const auto& [name, plan] : plans) {
        Json json = {{"name", name}};
        call.print(name);
        try {
            const SampleRun run = cluster ? runRemotely(call, analysis, plan, given, runner.store().sample(), *cluster)
                                          : runner.run(analysis, plan, given, 0, call.progress());
            const std::vector<PlanStep> steps = explainPlan(analysis, plan);
            if (call.wantsJson())
                json.update(runJson(plan, steps, run, cluster.has_value()));
            else
                call.print(runText(plan, steps, run, call.has("all") ? SIZE_MAX : shownRows, cluster.has_value()) +
                           '\n');
        } catch (const InputError& error) {
            json["error"] = error.what();
            call.print(fmt::format("  {}\n\n", error.what()));
            status = std::max(status, call.has("sql") && !plan.statement ? Status::BadInput : Status::Faulty);
        }
        call.result()["queries"].push_back(std::move(json));
    }
    return status;
}

} // namespace

Command runCommand() {
    return {.name = "run",
            .summary = "Run statements on the sample, and show their rows, plans and costs.",
            .arguments = {projectArgument()},
            .options = {{"query", "NAME", "One statement of the workload. The default is all of its reads."},
                        {"sql", "TEXT", "A statement that is not in the workload."},
                        parameterOption(),
                        {"writes", "",
                         "Also run the workload's writes. They leave the sample as it was, but change a cluster."},
                        {"on", "URL", "Run on a real HBase that holds the design: thrift://HOST:PORT."},
                        searchOption("The cluster's Solr or, without --on, one to index the sample in for this run"),
                        databaseOption(),
                        {"all", "", "Print every row, and not only the first 20."},
                        designOption(),
                        sampleOption(),
                        seedOption()},
            .run = run};
}

} // namespace rowsmith::cli
