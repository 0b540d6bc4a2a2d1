#include "engine/run/heat.h"
#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/sampling.h"
#include "engine/run/heat_map.h"
#include "model/error.h"
#include "model/parallel.h"
#include "model/wording.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace rowsmith::cli {
namespace {

std::vector<int> chosenHTables(const Invocation& call, const Analysis& analysis) {
    const auto name = call.option("htable");
    std::vector<int> chosen;
    std::vector<std::string> names;
    for (const HTableLayout& htable : analysis.layout.htables) {
        if (name ? sameName(*name, htable.name) : isInWorkload(analysis, static_cast<int>(names.size())))
            chosen.push_back(static_cast<int>(names.size()));
        names.push_back(htable.name);
    }
    if (chosen.empty() && name)
        throw InputError("--htable", fmt::format("the design has no HTable \"{}\".{}", *name,
                                                 names.empty() ? "" : " It has " + listed(names) + "."));
    if (chosen.empty())
        throw InputError("No statement of the workload touches an HTable. Add some with the workload command.");
    return chosen;
}

std::string stripText(const HeatMap& map, size_t region) {
    constexpr std::array shades{"·", "░", "▒", "▓", "█"};
    std::string text;
    for (int moment = 0; moment < Heat::moments; ++moment)
        text += shades[std::lround(std::ceil(map.shades[region * Heat::moments + moment] * (shades.size() - 1)))];
    return text;
}

Json summaryJson(const HeatMap& map) {
    return {{"rowsPerSecond", map.rate},
            {"busiestRegion", map.rate > 0 ? Json(map.busiest + 1) : Json()},
            {"busiestShare", map.shares[map.busiest]},
            {"hot", map.hot}};
}

Status run(Invocation& call) {
    const Project project = call.openProject();
    const Analysis analysis = analyse(prepareScenario(project), project.designs[project.currentDesign]);
    const std::vector<int> htables = chosenHTables(call, analysis);
    const SampleOptions options = sampleOptions(call);
    const auto sample = makeSample(project, options, call.progress());
    call.result() = {{"design", project.design().name}, {"htables", Json::array()}};
    std::vector<Heat> heats(htables.size());
    const Progress each = htables.size() == 1 ? call.progress() : Progress{call.progress().stop};
    forEachInParallel(htables.size(), call.progress(), "Playing the workload",
                      [&](size_t i) { heats[i] = replayWorkload(analysis, htables[i], sample, options.seed, each); });
    for (size_t played = 0; played < htables.size(); ++played) {
        const std::string& name = analysis.layout.htables[htables[played]].name;
        const Heat& heat = heats[played];
        const HeatMap reads = heatMap(heat, &Heat::Region::reads);
        const HeatMap writes = heatMap(heat, &Heat::Region::writes);
        Json json = {{"name", name}, {"reads", summaryJson(reads)}, {"writes", summaryJson(writes)}};
        TextRows rows;
        for (size_t i = 0; i < heat.regions.size(); ++i) {
            const Heat::Region& region = heat.regions[i];
            json["regions"].push_back({{"startRow", printableBytes(region.startRow)},
                                       {"server", region.server + 1},
                                       {"reads", region.reads},
                                       {"writes", region.writes}});
            rows.push_back({std::to_string(i + 1), std::to_string(region.server + 1), stripText(reads, i),
                            percentText(reads.shares[i]), stripText(writes, i), percentText(writes.shares[i])});
        }
        call.result()["htables"].push_back(std::move(json));
        call.print(fmt::format("{}\n  Reads: {}. Writes: {}.\n\n", name, reads.verdict(), writes.verdict()) +
                   textTable({"Region", "Server", "Reads over time", "Share", "Writes over time", "Share"}, rows, 2) +
                   '\n');
    }
    return Status::Fine;
}

} // namespace

Command heatCommand() {
    return {.name = "heat",
            .summary = "Play the workload on the sample, and map reads and writes by region and time.",
            .arguments = {projectArgument()},
            .options = {{"htable", "NAME", "One HTable. The default is all that the workload touches."},
                        designOption(),
                        sampleOption(),
                        seedOption()},
            .run = run,
            .details =
                "The darker a cell, the larger the region's share of that moment's rows. One solid line is a hotspot."};
}

} // namespace rowsmith::cli
