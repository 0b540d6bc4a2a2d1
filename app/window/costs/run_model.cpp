#include "app/window/costs/run_model.h"

#include "app/window/costs/region_lines.h"
#include "app/window/costs/run_report.h"
#include "app/window/session/qt_text.h"
#include "model/wording.h"

#include <fmt/core.h>

namespace rowsmith::ui {
namespace {

std::string sampleText(const Project& project, const Sample& sample) {
    double rows = 0;
    for (int table = 0; table < std::ssize(project.schema->tables); ++table)
        rows += static_cast<double>(sample.rowCount(table));
    return counted(rows, project.rowFile.empty() ? "generated row" : "source row");
}

} // namespace

/// Used only on the worker's thread.
class RunModel::Bench {
public:
    Result run(const Project& project, SampleCache& samples, const Request& request, int statement,
               const Progress& progress) {
        const Analysis& analysis = request.assessment->analysis;
        const Plan& plan = analysis.plans[statement];
        runner_.prepare(project, request.options, samples.sampleOf(project, request.options, progress));
        SampleRun run;
        try {
            run = runner_.run(analysis, plan, request.choices.given, request.choices.draw, progress);
        } catch (const InputError& error) {
            const Row drawn = chooseParameters(runner_.store().sample(), *plan.statement, {},
                                               request.options.seed + request.choices.draw);
            return {.report = {{"steps", stepCards(analysis, plan, nullptr)}},
                    .parameters = parameterFields(analysis.schema(), *plan.statement, drawn, request.choices.given),
                    .error = qt(error.what())};
        }
        const RunCosts costs{run.outcome.cost, plan.cost};
        const RunCosts* before = remember(project, request, statement, run.parameters, costs);
        Result result{{{"steps", stepCards(analysis, plan, &run.outcome)},
                       {"sides", sideBadges(run.outcome.cost)},
                       {"table", resultTable(plan, run.outcome)},
                       {"costs", costLines(costs, before, plan.write.has_value())},
                       {"summary", runSummary(plan, run.outcome, before)},
                       {"sample", qt(sampleText(project, runner_.store().sample()))}},
                      parameterFields(analysis.schema(), *plan.statement, run.parameters, request.choices.given)};
        for (const auto& [table, trace] : run.traces)
            result.blocks << regionLines(runner_.store().store().table(table)->describe(), trace);
        return result;
    }

private:
    struct History {
        Shared<Schema> schema;
        SampleOptions options;
        std::string sql;
        Row parameters;
        Shared<Design> design;
        RunCosts costs;
        std::optional<RunCosts> before;
    };

    /// The costs of this very run under the last design, if it was made then.
    const RunCosts* remember(const Project& project, const Request& request, int statement, const Row& parameters,
                             const RunCosts& costs) {
        History& last = history_[request.name];
        History now{project.schema,
                    request.options,
                    project.workload->statements[statement].sql,
                    parameters,
                    request.assessment->analysis.design,
                    costs};
        if (last.schema.sameAs(now.schema) && last.options == now.options && last.sql == now.sql &&
            last.parameters == now.parameters)
            now.before = last.design.sameAs(now.design) ? last.before : last.costs;
        last = std::move(now);
        return last.before ? &*last.before : nullptr;
    }

    SampleRunner runner_;
    std::map<std::string, History> history_;
};

RunModel::RunModel(QObject* parent) : PageModel(parent), bench_(std::make_shared<Bench>()) {
    connect(job(), &Worker::failed, this, [this](const QString& reason) { show({.error = reason}); });
}

void RunModel::update(const std::shared_ptr<const Assessment>& assessment) {
    const Analysis& analysis = assessment->analysis;
    if (statement_ < 0 || statement_ >= std::ssize(analysis.plans)) {
        request_ = {};
        job()->abandon();
        show({});
        return;
    }
    const std::string& name = analysis.scenario->workload->statements[statement_].name;
    const Request last = std::exchange(request_, {assessment, name, choices_[name], session()->sampleOptions()});
    if (last == request_)
        return;
    const Plan& plan = analysis.plans[statement_];
    if (!plan.error.empty()) {
        job()->abandon();
        show({.error = qt(capitalised(plan.error))});
        return;
    }
    const Result planned{.report = {{"steps", stepCards(analysis, plan, nullptr)}},
                         .parameters = parameterFields(analysis.schema(), *plan.statement, {}, request_.choices.given)};
    // After an edit the last results stay until the new ones come, so that nothing flickers.
    if (last.name != name || report_.isEmpty())
        show(planned);
    job()->start(
        [bench = bench_, project = document().project(), samples = session()->samples(), request = request_,
         statement = statement_, planned](const Progress& progress) {
            try {
                return bench->run(project, *samples, request, statement, progress);
            } catch (const Cancelled&) {
                return Result(planned);
            }
        },
        [this](const Result& result) { show(result); });
}

void RunModel::show(const Result& result) {
    parameters_.assign(result.parameters);
    blocks_.assign(result.blocks);
    report_ = result.report;
    setError(result.error);
    emit reported();
}

void RunModel::run() {
    request_.assessment.reset();
    emit wanted();
}

void RunModel::drawAgain() {
    Choices& choices = choices_[request_.name];
    choices = {.draw = choices.draw + 1};
    emit wanted();
}

void RunModel::setParameter(const QString& name, const QString& text) {
    choices_[request_.name].given[name.toStdString()] = text.toStdString();
    emit wanted();
}

} // namespace rowsmith::ui
