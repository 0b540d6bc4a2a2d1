// Times planning, loading, running after an edit, and the advisor: on a generated schema and on the given projects.

#include "engine/run/sample_runner.h"
#include "model/file/project_file.h"
#include "rules/advisor/advisor.h"
#include "rules/patterns/strategies.h"
#include "tests/benchmarks/large_schema.h"
#include "tests/checks/careless_design.h"

#include <algorithm>

using namespace rowsmith;

namespace {

double bestOf(int runs, const auto& work) {
    double best = HUGE_VAL;
    for (int run = 0; run < runs; ++run)
        best = std::min(best, millisecondsOf(work));
    return best;
}

/// Re-keys the largest HTable, and runs all the reads again.
double runAfterEdit(const Project& project) {
    SampleRunner runner;
    runner.prepare(project, {});
    const auto scenario = prepareScenario(project);
    Design design = mirrorDesign(*project.schema);
    const auto runAll = [&] {
        const Analysis analysis = analyse(scenario, design);
        for (const Plan& plan : analysis.plans) {
            if (plan.error.empty() && !plan.write)
                runner.run(analysis, plan);
        }
    };
    runAll();
    const std::vector<HTableSize> sizes = analyseStorage(scenario, design).sizes;
    Salt& salt = design.htables[std::ranges::max_element(sizes, {}, &HTableSize::bytes) - sizes.begin()].key.salt;
    return bestOf(5, [&] {
        salt.buckets += 2;
        runAll();
    });
}

void measure(std::string_view name, const Project& project) {
    const auto scenario = prepareScenario(project);
    Advice advice;
    const double advising = bestOf(2, [&] { advice = Advisor(scenario, {}).advise(); });
    const Shared<Design> advised = advice.design;
    const double planning = bestOf(20, [&] { analyse(scenario, advised); });
    const double loading = !project.rowFile.empty() ? NAN : bestOf(2, [&] {
        SampleStore(makeSample(project, {1'000'000}), project.hardware.servers)
            .loadAll(analyse(scenario, mirrorDesign(*project.schema)));
    });
    fmt::print("| {} | {} | {} | {:.2f} ms | {:.0f} ms | {:.2f} s | {:.2f} s |\n", name, project.schema->tables.size(),
               project.workload->statements.size(), planning, runAfterEdit(project), loading / 1000, advising / 1000);
}

} // namespace

int main(int argc, char** argv) {
    fmt::print("| Project | Tables | Statements | Plan all | Run all reads after an edit | Generate and load a million "
               "rows | Advisor |\n|---|---|---|---|---|---|---|\n");
    for (const std::filesystem::path file : std::span(argv, argc).subspan(1))
        measure(file.stem().string(), loadProject(file));
    Project generated{.schema = schemaOf(100)};
    generated.workload = randomWorkload(*generated.schema, 200, 1);
    measure("generated", generated);
}
