// Holds the advisor's design against the strategies', on the given project files. docs/accuracy.md has the figures.

#include "engine/run/sample_runner.h"
#include "model/facts.h"
#include "model/file/project_file.h"
#include "rules/advisor/advisor.h"
#include "rules/patterns/strategies.h"

#include <fmt/core.h>

using namespace rowsmith;

namespace {

constexpr SampleOptions sampleSize{30'000};
constexpr int draws = 5;

/// The workload's mean time that the hardware profile gives for the engine's counters.
double countedMs(const Analysis& analysis, SampleRunner& runner) {
    double total = 0;
    double rates = 0;
    for (size_t index = 0; index < analysis.plans.size(); ++index) {
        std::vector<double> times;
        for (int draw = 0; draw < draws; ++draw) {
            try {
                times.push_back(runner.run(analysis, analysis.plans[index], {}, draw).outcome.clusterMs);
            } catch (const ConstraintViolation&) {
                continue; // The source refuses these parameters too, whatever the design.
            }
        }
        const double rate = analysis.scenario->workload->statements[index].rate;
        for (const double ms : times)
            total += rate * ms / static_cast<double>(times.size());
        rates += times.empty() ? 0 : rate;
    }
    return total / rates;
}

Project withWritesWeighted(Project project, double weight) {
    const Analysis mirror = analyse(prepareScenario(project), mirrorDesign(*project.schema));
    project.workload.edit([&](Workload& workload) {
        for (size_t index = 0; index < workload.statements.size(); ++index)
            workload.statements[index].rate *= mirror.plans[index].write ? weight : 1;
    });
    return project;
}

void printRow(std::string_view title, const Project& project, SampleRunner* runner) {
    const auto scenario = prepareScenario(project);
    const Advice advice = Advisor(scenario, {}).advise();
    fmt::print("| {} |", title);
    for (const Design& design : {advice.design, designBy(Strategy::Mirror, scenario),
                                 designBy(Strategy::Single, scenario), designBy(Strategy::Merge, scenario)}) {
        const Analysis analysis = analyse(scenario, design);
        fmt::print(" {:.3g}", analysis.workloadMs);
        if (runner)
            fmt::print(" / {:.3g}", countedMs(analysis, *runner));
        fmt::print("{} |", analysis.storageBytes > advice.budgetBytes ? " *" : "");
    }
    fmt::print("\n");
}

} // namespace

int main(int argc, char** argv) {
    fmt::print("Mean ms: estimated / counted. * is over the budget.\n\n"
               "| Workload | `advised` | `mirror` | `single` | `merge` |\n|---|---|---|---|---|\n");
    for (const std::filesystem::path file : std::span(argv, argc).subspan(1)) {
        const Project declared = loadProject(file);
        SampleRunner runner;
        runner.prepare(declared, sampleSize);
        Project sampled = declared;
        sampled.schema.edit([&](Schema& schema) { measureFacts(schema, runner.store().sample()); });
        for (const double weight : {1, 100}) {
            const std::string title = fmt::format("{}, writes × {}", file.stem().string(), weight);
            printRow(title + ", declared size", withWritesWeighted(declared, weight), nullptr);
            printRow(title + ", sample", withWritesWeighted(sampled, weight), &runner);
        }
    }
}
