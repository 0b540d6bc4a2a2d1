// Times what follows an edit of a design: resolving, sizing and planning it, and running every rule.

#include "rules/checks/fixes.h"
#include "rules/patterns/strategies.h"
#include "tests/benchmarks/large_schema.h"
#include "tests/checks/careless_design.h"

#include <fmt/core.h>

#include <algorithm>

using namespace rowsmith;

namespace {

constexpr int statements = 200;
constexpr int edits = 31;

/// The hardest for the paper's rules, which weigh every HTable against other ways to group its columns.
Design fiveFamiliesEach(const Schema& schema) {
    Design design = mirrorDesign(schema);
    for (HTable& htable : design.htables) {
        for (const char* column : {"c0", "c1", "c2", "c3"})
            htable.families.push_back({column, {{.table = htable.root, .columns = {{{column}}}}}});
    }
    return design;
}

void measure(const std::shared_ptr<const Scenario>& scenario, std::string_view name, Shared<Design> design) {
    std::vector<double> totals;
    std::vector<double> rules;
    Analysis analysis;
    Findings findings;
    for (int edit = 0; edit < edits; ++edit) {
        const double planning = millisecondsOf([&] {
            design.edit(
                [&](Design& changed) { changed.htables[edit % changed.htables.size()].shortQualifiers ^= true; });
            analysis = analyse(scenario, design);
        });
        rules.push_back(millisecondsOf([&] { findings = checkDesign(analysis); }));
        totals.push_back(planning + rules.back());
    }
    std::ranges::sort(totals);
    std::ranges::sort(rules);
    const double fixing = millisecondsOf([&] { offeredFixes(analysis, findings, findings.all.front()); });
    fmt::print("| {} | {} | {} | {:.1f} | {:.1f} | {:.1f} | {:.0f} |\n", scenario->schema->tables.size(), name,
               findings.all.size(), totals[edits / 2], totals[edits * 9 / 10], rules[edits / 2], fixing);
}

} // namespace

int main() {
    fmt::print("| Tables | Design | Findings | Median ms | 90th percentile | Of which rules | First finding's fixes, "
               "ms |\n|---|---|---|---|---|---|---|\n");
    for (const int tables : {100, 1000}) {
        Project project{.schema = schemaOf(tables)};
        project.workload = randomWorkload(*project.schema, statements, 1);
        const auto scenario = prepareScenario(project);
        measure(scenario, "mirror", mirrorDesign(*project.schema));
        measure(scenario, "single", designBy(Strategy::Single, scenario));
        measure(scenario, "five families", fiveFamiliesEach(*project.schema));
        measure(scenario, "merge", designBy(Strategy::Merge, scenario));
        measure(scenario, "careless", carelessDesign(project.schema, 2 * tables, 1));
    }
}
