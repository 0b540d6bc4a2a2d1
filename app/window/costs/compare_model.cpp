#include "app/window/costs/compare_model.h"

#include "app/window/costs/rate_text.h"
#include "app/window/session/qt_text.h"
#include "model/wording.h"
#include "rules/ownership/standing_lines.h"

#include <algorithm>

namespace rowsmith::ui {
namespace {

using Best = StandingLine::Best;

/// `tieFactor` is how close to the best counts as just as good.
QVariantList barsOf(const std::vector<Figure>& figures, Best kind, double tieFactor) {
    const auto beats = [&](double one, double other, double factor) {
        return kind == Best::Lowest ? one * factor < other : one > other * factor;
    };
    double most = 0;
    const Figure* best = nullptr;
    for (const Figure& figure : figures) {
        most = std::max(most, figure.value);
        if (!figure.out && kind != Best::None && (!best || beats(figure.value, best->value, 1)))
            best = &figure;
    }
    const auto isBest = [&](const Figure& figure) {
        return best && !figure.out && !beats(best->value, figure.value, tieFactor);
    };
    const bool tie = std::ranges::all_of(figures, isBest);
    QVariantList bars;
    for (const Figure& figure : figures)
        bars << QVariantMap{{"text", qt(figure.text)},
                            {"share", most > 0 ? figure.value / most : 0},
                            {"best", !tie && isBest(figure)},
                            {"faulty", figure.faulty}};
    return bars;
}

/// A `fold` is "open", "closed" or empty.
QVariantMap lineOf(const StandingLine& line, double tieFactor, const QString& fold = {}) {
    return {{"label", qt(line.label)},
            {"detail", qt(line.detail)},
            {"meaning", qt(line.meaning)},
            {"bars", barsOf(line.figures, line.best, tieFactor)},
            {"statement", -1},
            {"fold", fold},
            {"strong", true},
            {"part", false},
            {"ruled", false}};
}

Figure fault(double value, const std::string& text, bool faulty = true) {
    return {value, text, faulty, faulty};
}

Figure meanTime(const Assessment& design) {
    const auto refused = std::ranges::count_if(design.analysis.plans,
                                               [](const Plan& plan) { return plan.statement && !plan.error.empty(); });
    if (refused > 0)
        return fault(0, counted(refused, "statement") + " cannot run");
    return {design.analysis.workloadMs, durationText(design.analysis.workloadMs), design.findings.errors > 0};
}

Figure writeCost(const Assessment& design) {
    Cost cost;
    for (size_t i = 0; i < design.analysis.plans.size(); ++i)
        cost += design.analysis.plans[i].cost * design.analysis.scenario->workload->statements[i].rate;
    // Bytes are counted only in HBase, so the bar goes by rows.
    const double rows = cost.rowsWritten + cost.documentsWritten + cost.sqlRowsWritten;
    return {rows, counted(rows, "row") + (rows > cost.rowsWritten ? "" : ", " + bytesText(cost.bytesWritten)),
            design.findings.errors > 0};
}

Figure storage(const Assessment& design) {
    return {design.analysis.storageBytes, bytesText(design.analysis.storageBytes), design.findings.errors > 0};
}

Figure findings(const Assessment& design) {
    const Findings& all = design.findings;
    const std::string warnings = all.warnings > 0 ? counted(all.warnings, "warning") : "no warning";
    return fault(all.errors + all.warnings, all.errors > 0 ? counted(all.errors, "error") + ", " + warnings : warnings,
                 all.errors > 0);
}

} // namespace

void CompareModel::update(const std::shared_ptr<const Assessment>& assessment) {
    const auto same = [](const Shared<Design>& one, const Shared<Design>& other) { return one.sameAs(other); };
    if (scenario_ == assessment->analysis.scenario &&
        std::ranges::equal(designs_, document().project().designs, same)) {
        // Only the prices or the view can have changed.
        if (!job()->busy() && !assessments_.empty())
            list();
        return;
    }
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
                all.push_back(found == known.end() ? assess(scenario, design, progress) : *found);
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
    lines_.assign(money_ ? moneyLines() : timeLines());
    emit changed();
}

QList<QVariantMap> CompareModel::moneyLines() {
    std::vector<Contender> designs;
    for (const auto& design : assessments_)
        designs.push_back(contenderOf(design->analysis, design->findings.errors));
    const Prices& prices = document().project().prices;
    const std::vector<Standing> standings = rankDesigns(designs, prices);
    verdict_ = qt(standingVerdict(standings));
    QList<QVariantMap> lines;
    for (const StandingLine& line : standingLines(standings, prices)) {
        const bool open = opened_.contains(qt(line.label));
        lines << lineOf(line, closeFactor, line.parts.empty() ? "" : open ? "open" : "closed");
        lines.last()["strong"] = !line.byYear;
        for (size_t part = 0; open && part < line.parts.size(); ++part) {
            lines << lineOf(line.parts[part], closeFactor);
            lines.last().insert({{"strong", false}, {"part", true}});
        }
    }
    return lines;
}

QList<QVariantMap> CompareModel::timeLines() const {
    // Estimated times closer than this do not tell designs apart.
    constexpr double tieFactor = 1.1;
    QList<QVariantMap> lines;
    const auto add = [&](StandingLine line, int statement, const std::function<Figure(const Assessment&)>& figureOf) {
        for (const auto& design : assessments_)
            line.figures.push_back(figureOf(*design));
        lines << lineOf(line, tieFactor);
        lines.last().insert({{"statement", statement}, {"strong", statement < 0}, {"ruled", statement == 0}});
    };
    const Scenario& scenario = *assessments_.front()->analysis.scenario;
    const std::vector<Statement>& statements = scenario.workload->statements;
    if (!statements.empty())
        add({"Mean statement", "by rate"}, -1, meanTime);
    add({"Storage", "one replica"}, -1, storage);
    if (std::ranges::any_of(scenario.statements, [](const auto& each) { return each.bound && each.bound->write; }))
        add({"Written", "each second"}, -1, writeCost);
    add({"Findings"}, -1, findings);
    for (int index = 0; index < std::ssize(statements); ++index) {
        add({statements[index].name, rateText(statements[index].rate).toStdString()}, index,
            [index](const Assessment& design) {
                const Plan& plan = design.analysis.plans[index];
                if (!plan.statement)
                    return Figure{0, "not understood", true};
                return plan.error.empty() ? Figure{plan.cost.ms, durationText(plan.cost.ms)} : fault(0, "cannot run");
            });
    }
    return lines;
}

void CompareModel::open(int line) {
    const QVariantMap row = lines_.rows().value(line);
    if (!row["fold"].toString().isEmpty()) {
        if (!opened_.remove(row["label"].toString()))
            opened_ << row["label"].toString();
        emit wanted();
    }
    const int statement = row.value("statement", -1).toInt();
    if (statement < 0 || statement >= std::ssize(document().project().workload->statements))
        return;
    selection().select({.statement = statement});
    session()->showPage("Queries");
}

} // namespace rowsmith::ui
