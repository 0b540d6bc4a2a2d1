#include "app/window/costs/compare_model.h"

#include "app/window/session/qt_text.h"
#include "model/wording.h"

#include <algorithm>

namespace rowsmith::ui {
namespace {

/// Estimates closer than this do not tell designs apart.
constexpr double tieFactor = 1.1;

struct Figure {
    double value = 0;
    std::string text;
    bool faulty = false; ///< It cannot be the best.
};

QVariantList barsOf(const std::vector<Figure>& figures) {
    double most = 0;
    const Figure* least = nullptr;
    for (const Figure& figure : figures) {
        most = std::max(most, figure.value);
        if (!figure.faulty && (!least || figure.value < least->value))
            least = &figure;
    }
    const auto isLeast = [&](const Figure& figure) {
        return least && !figure.faulty && figure.value <= least->value * tieFactor;
    };
    const bool tie = std::ranges::all_of(figures, isLeast);
    QVariantList bars;
    for (const Figure& figure : figures)
        bars << QVariantMap{{"text", qt(figure.text)},
                            {"share", most > 0 ? figure.value / most : 0},
                            {"best", !tie && isLeast(figure)},
                            {"faulty", figure.faulty}};
    return bars;
}

Figure meanTime(const Assessment& design) {
    const auto refused =
        std::ranges::count_if(design.analysis.plans, [](const Plan& plan) { return !plan.error.empty(); });
    if (refused > 0)
        return {0, counted(refused, "statement") + " cannot run", true};
    return {design.analysis.workloadMs, durationText(design.analysis.workloadMs)};
}

Figure writeCost(const Assessment& design) {
    Cost cost;
    for (size_t i = 0; i < design.analysis.plans.size(); ++i)
        cost += design.analysis.plans[i].cost * design.analysis.scenario->workload->statements[i].rate;
    return {cost.bytesWritten, countText(cost.rowsWritten) + " rows, " + bytesText(cost.bytesWritten)};
}

Figure storage(const Assessment& design) {
    return {design.analysis.storageBytes, bytesText(design.analysis.storageBytes), design.findings.errors > 0};
}

Figure findings(const Assessment& design) {
    const Findings& all = design.findings;
    const std::string warnings = all.warnings > 0 ? counted(all.warnings, "warning") : "no warning";
    return {static_cast<double>(all.errors + all.warnings),
            all.errors > 0 ? counted(all.errors, "error") + ", " + warnings : warnings, all.errors > 0};
}

} // namespace

void CompareModel::update(const std::shared_ptr<const Assessment>& assessment) {
    const auto same = [](const Shared<Design>& one, const Shared<Design>& other) { return one.sameAs(other); };
    if (scenario_ == assessment->analysis.scenario && std::ranges::equal(designs_, document().project().designs, same))
        return;
    scenario_ = assessment->analysis.scenario;
    designs_ = document().project().designs;
    Assessments known = assessments_;
    known.push_back(assessment);
    job()->start(
        [scenario = scenario_, designs = designs_, known](const Progress& progress) {
            Assessments all;
            for (const Shared<Design>& design : designs) {
                progress.report("Comparing", static_cast<double>(all.size()) / static_cast<double>(designs.size()));
                const auto found = std::ranges::find_if(known, [&](const auto& each) {
                    return each->analysis.scenario == scenario && each->analysis.design.sameAs(design);
                });
                all.push_back(found == known.end() ? assess(scenario, design) : *found);
            }
            return all;
        },
        [this](Assessments all) {
            assessments_ = std::move(all);
            list();
            setError({});
        });
}

void CompareModel::list() {
    QList<QVariantMap> lines;
    const auto add = [&](const QString& label, const QString& detail, int statement,
                         const std::function<Figure(const Assessment&)>& figureOf) {
        std::vector<Figure> figures;
        for (const auto& design : assessments_)
            figures.push_back(figureOf(*design));
        lines.append({{"label", label}, {"detail", detail}, {"statement", statement}, {"bars", barsOf(figures)}});
    };
    const std::vector<Statement>& statements = scenario_->workload->statements;
    if (!statements.empty())
        add("Mean statement", "by rate", -1, meanTime);
    add("Storage", "one replica", -1, storage);
    if (std::ranges::any_of(scenario_->statements, [](const auto& each) { return each.bound && each.bound->write; }))
        add("Written", "each second", -1, writeCost);
    add("Findings", {}, -1, findings);
    for (int index = 0; index < std::ssize(statements); ++index) {
        add(qt(statements[index].name), qt(countText(statements[index].rate) + "/s"), index,
            [index](const Assessment& design) {
                const Plan& plan = design.analysis.plans[index];
                return plan.error.empty() ? Figure{plan.cost.ms, durationText(plan.cost.ms)}
                                          : Figure{0, "cannot run", true};
            });
    }
    lines_.assign(lines);
}

void CompareModel::open(int line) {
    const int statement = lines_.rows().value(line).value("statement", -1).toInt();
    if (statement < 0 || statement >= std::ssize(document().project().workload->statements))
        return;
    selection().select({.statement = statement});
    session()->showPage("Queries");
}

} // namespace rowsmith::ui
