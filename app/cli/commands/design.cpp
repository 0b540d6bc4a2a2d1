#include "app/cli/advising.h"
#include "app/cli/command.h"
#include "app/cli/invocation.h"
#include "app/cli/output.h"
#include "app/cli/outside_design.h"
#include "model/file/design_json.h"
#include "model/wording.h"
#include "rules/advisor/advisor.h"
#include "rules/patterns/strategies.h"
#include "rules/plan/analysis.h"
#include "rules/plan/load.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace rowsmith::cli {
namespace {

Design handWritten(const std::filesystem::path& file, const Project& project) {
    Design design = loadDesign(file);
    if (design.name.empty())
        design.name = file.stem().string();
    std::vector<std::string> problems;
    for (const DesignProblem& problem : resolveLayout(project.schema, design).problems)
        problems.push_back(problem.htable < 0
                               ? problem.message
                               : fmt::format("in HTable {}, {}", design.htables[problem.htable].name, problem.message));
    if (!problems.empty())
        throw InputError(file.string(), joined(problems, "; "));
    return design;
}

Design designed(Invocation& call, const Project& project, const std::shared_ptr<const Scenario>& scenario,
                const std::string& strategy) {
    if (strategy != advisedName)
        return designBy(enumNamed<Strategy>(strategy).value(), scenario);
    Design start = withPins(call, project);
    editOutside(call, project.schema, start);
    // A search index that is asked for by name is to be designed around.
    for (SearchIndex& index : start.searchIndexes)
        index.pinned |= call.has("add-search") && std::ranges::count(project.design().searchIndexes, index) == 0;
    Advisor advisor(scenario, start, call.progress());
    return advisor.advise(budgetBytes(call, advisor.mirrorBytes()), call.progress()).design;
}

std::string keyText(const Layout& layout, const HTableLayout& htable) {
    std::vector<std::string> parts;
    if (htable.nodes.empty())
        return {};
    const RowKeyLayout& key = htable.nodes.front().key;
    if (key.salt.buckets > 0)
        parts.push_back(fmt::format("salt of {}", key.salt.buckets));
    for (const KeyField& field : key.fields)
        parts.push_back(fieldName(layout, htable, 0, field) + (field.codec.descending ? " desc" : ""));
    return joined(parts);
}

void describe(Invocation& call, const Analysis& analysis) {
    const ClusterLoad load = estimateLoad(analysis);
    Json& result = call.result();
    result = {{"name", analysis.design->name},
              {"workloadMs", analysis.workloadMs},
              {"storageBytes", numberJson(std::round(analysis.storageBytes))},
              {"meanServerCores", load.meanServerBusy},
              {"busiestServerCores", load.busiestServerBusy},
              {"htables", Json::array()}};
    TextRows rows;
    for (size_t i = 0; i < analysis.sizes.size(); ++i) {
        const HTableLayout& htable = analysis.layout.htables[i];
        const HTableSize& size = analysis.sizes[i];
        std::vector<std::string> holds;
        holds.reserve(htable.nodes.size());
        for (const Node& node : htable.nodes)
            holds.push_back(node.kind == MemberKind::Root ? node.alias
                                                          : fmt::format("{} ({})", node.alias, nameOf(node.kind)));
        const std::string key = keyText(analysis.layout, htable);
        rows.push_back({htable.name, key, listed(holds, 3), countText(size.rows), bytesText(size.storedBytes),
                        countText(size.regions), bytesText(size.largestRowBytes)});
        result["htables"].push_back({{"name", htable.name},
                                     {"key", key},
                                     {"note", analysis.design->htables[i].note},
                                     {"holds", holds},
                                     {"rows", numberJson(std::round(size.rows))},
                                     {"storageBytes", numberJson(std::round(size.storedBytes))},
                                     {"regions", numberJson(size.regions)},
                                     {"largestRowBytes", numberJson(std::round(size.largestRowBytes))},
                                     {"readsPerSecond", load.htables[i].reads},
                                     {"writesPerSecond", load.htables[i].writes}});
    }
    call.print(textTable({"HTable", "Row key", "Holds", "Rows", "Size", "Regions", "Largest row"}, rows));
    describeOutside(call, analysis);
    for (const HTable& htable : analysis.design->htables) {
        if (!htable.note.empty())
            call.print(fmt::format("\n{}: {}", htable.name, htable.note));
    }
    call.print(fmt::format("\nDesign {}: an estimated {}.", analysis.design->name, bytesText(analysis.storageBytes)));
    if (!analysis.plans.empty()) {
        call.print(fmt::format("A statement takes an estimated {} on average. The workload keeps {} busy on the "
                               "average server, and {} on the busiest.",
                               durationText(analysis.workloadMs), counted(load.meanServerBusy, "core"),
                               countText(load.busiestServerBusy)));
    }
}

Status run(Invocation& call) {
    Project project = call.openProject();
    std::vector<std::string> strategies(EnumNames<Strategy>::values.begin(), EnumNames<Strategy>::values.end());
    strategies.emplace_back(advisedName);
    const auto strategy = call.choiceOption("strategy", strategies);
    const auto file = call.option("from");
    if (strategy && file)
        throw InputError("Give either --strategy or --from, not both.");
    const bool advised = strategy && strategies[*strategy] == advisedName;
    if (!advised && (call.has("budget") || call.has("pin")))
        throw InputError("Only --strategy advised takes --budget and --pin.");
    const auto scenario = prepareScenario(project);
    Design design = file       ? handWritten(*file, project)
                    : strategy ? designed(call, project, scenario, strategies[*strategy])
                               : project.design();
    const bool changed =
        (!advised && editOutside(call, project.schema, design)) || strategy || file || call.has("name");
    if (changed) {
        design.name = call.option("name").value_or(design.name);
        if (design.name.empty())
            throw InputError("--name", "a design needs a name");
        // Work done by hand is replaced only by one who names it.
        if (strategy && !call.has("name")) {
            design.name = freeName(design.name, [&](const std::string& name) {
                return std::ranges::any_of(project.designs, [&](const auto& other) {
                    return other->name == name &&
                           (other->htables != design.htables || other->searchIndexes != design.searchIndexes ||
                            other->relational != design.relational);
                });
            });
        }
        project.setDesign(std::move(design));
    }
    if (changed || call.has("design"))
        call.saveProject(project);
    describe(call, analyse(scenario, project.designs[project.currentDesign]));
    return Status::Fine;
}

} // namespace

Command designCommand() {
    Command command{
        .name = "design",
        .summary = "Add a design, by a strategy or from a file, and show its HTables.",
        .arguments = {projectArgument()},
        .options = {{"strategy", "NAME",
                     "mirror (an HTable a table), single (an HTable for each connected group of tables), merge "
                     "(children merged into their owners, and a view for each access pattern) or advised (the least "
                     "estimated cost within the budget)."},
                    {"from", "FILE", "A design written by hand, as JSON."},
                    {"name", "NAME",
                     "Its name, which by default is the strategy's or the file's. A design of this name is replaced; "
                     "without --name, a strategy's new design gets a number."},
                    budgetOption(),
                    pinOption(),
                    designOption()},
        .run = run,
        .details = "With neither --strategy nor --from, it shows the current design; --design makes another current, "
                   "and --name copies it. The options for search indexes and SQL change that design, or the new one."};
    std::ranges::copy(outsideDesignOptions(), std::back_inserter(command.options));
    return command;
}

} // namespace rowsmith::cli
