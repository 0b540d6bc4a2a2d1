// Holds estimates against the engine's counters, on the given project files. docs/accuracy.md has the figures.

#include "engine/load/sample_store.h"
#include "engine/run/executor.h"
#include "engine/sample/parameters.h"
#include "model/facts.h"
#include "model/file/project_file.h"
#include "rules/advisor/advisor.h"
#include "rules/patterns/strategies.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

using namespace rowsmith;

namespace {

constexpr int64_t sampleRows = 20'000;
constexpr int runs = 40;

/// How far each estimate is off, as a factor of 1 or more.
struct Errors {
    std::vector<double> rows;
    std::vector<double> blockBytes;
};
using ErrorsByKind = std::map<std::string, Errors>;

double factor(double one, double other, double least) {
    return std::max({one, other, least}) / std::max(std::min(one, other), least);
}

std::string kindOf(const Plan& plan) {
    if (plan.read.accesses.size() > 1)
        return "join";
    const Access& access = plan.read.accesses.front();
    return fmt::format("{}{}", nameOf(access.kind), access.paged ? " with a LIMIT" : "");
}

void measure(const Analysis& analysis, SampleStore& store, ErrorsByKind& errors, bool verbose) {
    store.loadAll(analysis);
    EngineBackend backend(store.store());
    for (size_t i = 0; i < analysis.plans.size(); ++i) {
        const Plan& plan = analysis.plans[i];
        if (!plan.error.empty() || plan.write || plan.read.accesses.empty())
            continue;
        Cost measured;
        const std::vector<Row> parameterSets =
            drawParameters(store.sample(), *plan.statement, plan.statement->parameters.empty() ? 1 : runs, 1);
        for (const Row& parameters : parameterSets)
            measured +=
                execute(analysis, plan, parameters, backend).cost * (1.0 / static_cast<double>(parameterSets.size()));
        const double rows = factor(plan.cost.rowsScanned, measured.rowsScanned, 1);
        const double bytes = factor(plan.cost.blockBytes, measured.blockBytes, 1024);
        for (const std::string& kind : {kindOf(plan), std::string("all")}) {
            errors[kind].rows.push_back(rows);
            errors[kind].blockBytes.push_back(bytes);
        }
        if (verbose && std::max(rows, bytes) > 1.5) {
            fmt::print(stderr, "{} on {} ({}): {:.1f} rows and {:.0f} bytes estimated, {:.1f} and {:.0f} measured\n",
                       analysis.scenario->workload->statements[i].name, analysis.design->name, kindOf(plan),
                       plan.cost.rowsScanned, plan.cost.blockBytes, measured.rowsScanned, measured.blockBytes);
        }
    }
}

void print(std::string_view title, ErrorsByKind& errors) {
    fmt::print("\n{}\n\n| Plan | Queries | Rows: median | Within 2x | Block bytes: median | Within 2x "
               "|\n|---|---|---|---|---|---|\n",
               title);
    for (auto& [kind, each] : errors) {
        fmt::print("| {} | {} |", kind, each.rows.size());
        for (std::vector<double>* factors : {&each.rows, &each.blockBytes}) {
            std::ranges::sort(*factors);
            const auto within = std::ranges::upper_bound(*factors, 2.0) - factors->begin();
            fmt::print(" {:.2f}x | {:.0f}% |", (*factors)[factors->size() / 2],
                       100.0 * static_cast<double>(within) / static_cast<double>(factors->size()));
        }
        fmt::print("\n");
    }
}

} // namespace

int main(int argc, char** argv) {
    ErrorsByKind atSampleSize;
    ErrorsByKind tenTimes;
    const bool verbose = argc > 1 && std::string_view(argv[1]) == "--verbose";
    for (const char* file : std::span(argv, argc).subspan(verbose ? 2 : 1)) {
        const Project project = loadProject(file);
        const auto production = prepareScenario(project);
        const std::vector<Design> designs{designBy(Strategy::Mirror, production),
                                          designBy(Strategy::Single, production), designBy(Strategy::Merge, production),
                                          Advisor(production, {}).advise().design};
        // Real rows cannot be multiplied, so there the small sample is a tenth of them.
        const auto large = makeSample(project, {10 * sampleRows});
        std::vector<double> largeCounts;
        double total = 0;
        for (int table = 0; table < std::ssize(project.schema->tables); ++table)
            total += largeCounts.emplace_back(static_cast<double>(large->rowCount(table)));
        const auto small = makeSample(project, {static_cast<int64_t>(total / 10)});

        Project known = project;
        known.schema.edit([&](Schema& schema) { measureFacts(schema, *small); });
        SampleStore smallStore(small, project.hardware.servers);
        for (const Design& design : designs)
            measure(analyse(prepareScenario(known), design), smallStore, atSampleSize, verbose);
        if (verbose)
            fmt::print(stderr, "Ten times larger:\n");
        known.schema.edit([&](Schema& schema) { resizeTables(schema, largeCounts); });
        SampleStore largeStore(large, project.hardware.servers);
        for (const Design& design : designs)
            measure(analyse(prepareScenario(known), design), largeStore, tenTimes, verbose);
    }
    print("At the sample's size", atSampleSize);
    print("From the sample's facts, against ten times the rows", tenTimes);
}
