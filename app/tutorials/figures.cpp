#include "app/tutorials/figures.h"

#include "engine/run/sample_runner.h"
#include "model/error.h"
#include "model/lookup.h"
#include "model/wording.h"
#include "rules/checks/check.h"
#include "rules/plan/cost_counters.h"
#include "rules/plan/load.h"

#include <QLocale>
#include <QRegularExpression>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>

namespace rowsmith::tutorials {
namespace {

struct Reading {
    double number = 0;
    std::string text;
};

Reading worded(double number, std::string (*text)(double) = countText) {
    return {number, text(number)};
}

std::string exactText(double number) {
    return QLocale(QLocale::English).toString(static_cast<qlonglong>(number)).toStdString();
}

using OfDesign = Reading (*)(const Analysis&);
using OfHTable = Reading (*)(const Analysis&, size_t);

Reading heaviest(const Analysis& analysis) {
    Reading most;
    for (size_t i = 0; i < analysis.plans.size(); ++i) {
        const Statement& statement = analysis.scenario->workload->statements[i];
        if (const double ms = statement.rate * analysis.plans[i].cost.ms; ms >= most.number)
            most = {ms, statement.name};
    }
    return most;
}

const std::map<std::string, OfDesign>& designFigures() {
    using A = const Analysis&;
    static const std::map<std::string, OfDesign> all{
        {"workload", [](A a) { return worded(a.workloadMs, durationText); }},
        {"storage", [](A a) { return worded(a.storageBytes, bytesText); }},
        {"tables", [](A a) { return worded(a.schema().tables.size()); }},
        {"htables", [](A a) { return worded(a.layout.htables.size()); }},
        {"statements", [](A a) { return worded(a.plans.size()); }},
        {"servers", [](A a) { return worded(a.scenario->hardware.servers); }},
        {"errors", [](A a) { return worded(checkDesign(a).errors); }},
        {"warnings", [](A a) { return worded(checkDesign(a).warnings); }},
        {"heaviest", heaviest},
    };
    return all;
}

Reading overhead(const Analysis& analysis, size_t htable) {
    const HTableSize& size = analysis.sizes[htable];
    double values = 0;
    for (const FamilySize& family : size.families)
        values += family.valueBytes;
    return worded(size.bytes > 0 ? 1 - values / size.bytes : 0, percentText);
}

const std::map<std::string, OfHTable>& htableFigures() {
    using A = const Analysis&;
    static const std::map<std::string, OfHTable> all{
        {"rows", [](A a, size_t i) { return worded(a.sizes[i].rows); }},
        {"bytes", [](A a, size_t i) { return worded(a.sizes[i].storedBytes, bytesText); }},
        {"widest", [](A a, size_t i) { return worded(a.sizes[i].largestRowBytes, bytesText); }},
        {"regions", [](A a, size_t i) { return worded(std::ceil(a.sizes[i].regions)); }},
        {"hottest", [](A a, size_t i) { return worded(estimateLoad(a).htables[i].hottestWriteShare, percentText); }},
        {"overhead", overhead},
    };
    return all;
}

template <typename Value>
std::vector<std::string> keysOf(const std::map<std::string, Value>& map, std::vector<std::string> keys = {}) {
    for (const auto& entry : map)
        keys.push_back(entry.first);
    return keys;
}

std::vector<CostCounter> allCounters() {
    std::vector<CostCounter> counters(costCounters.begin(), costCounters.end());
    counters.insert(counters.end(), outsideCounters.begin(), outsideCounters.end());
    return counters;
}

std::vector<std::string> measuresOf(const std::string& kind) {
    if (kind == "htable")
        return keysOf(htableFigures());
    std::vector<std::string> names;
    if (kind == "measured")
        names = {"answer", "clusterMs"};
    for (const CostCounter& counter : allCounters())
        names.emplace_back(counter.name);
    return names;
}

Reading counterOf(const Cost& cost, const std::string& name) {
    const std::vector<CostCounter> counters = allCounters();
    const auto counter = std::ranges::find(counters, name, &CostCounter::name);
    return worded(cost.*counter->member, counter->text);
}

template <typename Named>
size_t indexOf(const std::vector<Named>& list, const std::string& name, std::string_view what) {
    const auto found = std::ranges::find(list, name, &Named::name);
    if (found == list.end())
        throw InputError(fmt::format("there is no {} \"{}\".", what, name));
    return found - list.begin();
}

Project projectFor(const Figure& figure, Project project) {
    if (project.designs.empty())
        throw InputError("no project is open.");
    if (!figure.design.empty())
        project.chooseDesign(figure.design);
    return project;
}

Reading fromConsole(const std::string& words, const std::string& printed) {
    const QRegularExpression pattern(QRegularExpression::escape(QString::fromStdString(words)) + " (\\d+)");
    const auto match = pattern.match(QString::fromStdString(printed));
    if (!match.hasMatch())
        throw InputError(fmt::format("the console printed no \"{}\".", words));
    return worded(match.captured(1).toDouble(), exactText);
}

std::optional<double> numberIn(const std::string& text) {
    bool isNumber = false;
    const double number = QString::fromStdString(text).toDouble(&isNumber);
    return isNumber ? std::optional(number) : std::nullopt;
}

} // namespace

Figure parseFigure(const std::string& text) {
    static const QRegularExpression form(R"(^(\w+)(?: ([^,:]+))?(, before)?(?:, in ([^:]+))?(?:: (.+))?$)");
    const auto match = form.match(QString::fromStdString(text).simplified());
    const auto part = [&](int index) { return match.captured(index).toStdString(); };
    Figure figure{part(1), part(2), {}, !part(3).empty(), part(4), part(5)};
    const auto refuse = [&](const std::string& cause) {
        return InputError(fmt::format("{{{}}} is no figure: {}.", text, cause));
    };
    if (!match.hasMatch())
        throw refuse("write it as in {measured my_query rpcs, before: round trip}");
    if (figure.kind == "measured" || figure.kind == "estimated" || figure.kind == "htable") {
        figure.name = match.captured(2).section(' ', 0, -2).toStdString();
        figure.measure = match.captured(2).section(' ', -1).toStdString();
        const std::vector<std::string> measures = measuresOf(figure.kind);
        if (figure.name.empty() || std::ranges::count(measures, figure.measure) == 0)
            throw refuse("give a name, and then one of " + joined(measures));
    } else if (figure.kind == "rows" || figure.kind == "console") {
        if (figure.name.empty())
            throw refuse(figure.kind == "rows" ? "name a table" : "give the words that stand before the number");
    } else if (figure.kind != "sample" && !designFigures().contains(figure.kind)) {
        throw refuse("it starts with one of " +
                     joined(keysOf(designFigures(), {"measured", "estimated", "htable", "rows", "console", "sample"})));
    } else if (!figure.name.empty()) {
        throw refuse(figure.kind + " takes no name");
    }
    return figure;
}

Claim parseClaim(const std::string& text) {
    static const QRegularExpression form(R"(^(?:([\d.]+) \* )?(.+) ([<=]) (.+)$)");
    const auto match = form.match(QString::fromStdString(text).simplified());
    if (!match.hasMatch())
        throw InputError("write a claim as \"a < b\", \"10 * a < b\" or \"a = b\".");
    Claim claim{numberIn(match.captured(1).toStdString()).value_or(1), match.captured(2).toStdString(),
                match.captured(3) == "=", match.captured(4).toStdString()};
    for (const std::string& side : {claim.left, claim.right}) {
        if (!numberIn(side))
            parseFigure(side);
    }
    return claim;
}

void checkFigure(const Figure& figure, const Project& project) {
    const Project meant = projectFor(figure, project);
    if (figure.kind == "measured" || figure.kind == "estimated")
        indexOf(meant.workload->statements, figure.name, "statement");
    else if (figure.kind == "htable")
        indexOf(meant.design().htables, figure.name, "HTable");
    else if (figure.kind == "rows")
        tableNamed(*meant.schema, figure.name);
}

class Figures::Bench {
public:
    explicit Bench(std::map<std::string, std::string> given) : given_(std::move(given)) {}

    Reading read(const Figure& figure, const Moment& moment, const SampleOptions& options, const Progress& progress) {
        if (figure.kind == "console")
            return fromConsole(figure.name, moment.console);
        const Project project = projectFor(figure, moment.project);
        Known& known = knownOf(project, options);
        const Analysis& analysis = known.analysis;
        if (const auto found = designFigures().find(figure.kind); found != designFigures().end())
            return found->second(analysis);
        if (figure.kind == "htable")
            return htableFigures().at(figure.measure)(analysis,
                                                      indexOf(analysis.layout.htables, figure.name, "HTable"));
        if (figure.kind == "rows") {
            const Table& table = analysis.schema().tables[tableNamed(analysis.schema(), figure.name)];
            return worded(table.rows.value_or(0));
        }
        if (figure.kind == "sample")
            return sampleRows(project, options, progress);

        const Plan& plan = analysis.plans[indexOf(project.workload->statements, figure.name, "statement")];
        if (!plan.error.empty())
            throw InputError(figure.name, plan.error);
        if (figure.kind == "estimated")
            return counterOf(plan.cost, figure.measure);
        if (!known.runs.contains(figure.name)) {
            runner_.prepare(project, options, progress);
            const Outcome outcome = runner_.run(analysis, plan, given_, 0, progress).outcome;
            known.runs[figure.name] = {outcome.cost, outcome.clusterMs, outcome.rows.size()};
        }
        const Run& run = known.runs[figure.name];
        return figure.measure == "answer"      ? worded(run.rows, exactText)
               : figure.measure == "clusterMs" ? worded(run.clusterMs, durationText)
                                               : counterOf(run.cost, figure.measure);
    }

private:
    struct Run {
        Cost cost;
        double clusterMs = 0;
        size_t rows = 0;
    };
    struct Known {
        Analysis analysis;
        SampleOptions options;
        std::map<std::string, Run> runs;
    };

    Known& knownOf(const Project& project, const SampleOptions& options) {
        constexpr size_t mostKnown = 16;
        scenario_ = prepareScenario(project, scenario_);
        const Shared<Design>& design = project.designs[project.currentDesign];
        for (Known& known : known_) {
            if (known.analysis.scenario == scenario_ && known.analysis.design == design && known.options == options)
                return known;
        }
        if (known_.size() == mostKnown)
            known_.pop_front();
        return known_.emplace_back(Known{analyse(scenario_, design), options});
    }

    Reading sampleRows(const Project& project, const SampleOptions& options, const Progress& progress) {
        runner_.prepare(project, options, progress);
        int64_t rows = 0;
        for (int table = 0; table < std::ssize(project.schema->tables); ++table)
            rows += runner_.store().sample().rowCount(table);
        return worded(rows);
    }

    std::map<std::string, std::string> given_;
    std::shared_ptr<const Scenario> scenario_;
    std::deque<Known> known_;
    SampleRunner runner_;
};

Figures::Figures(std::map<std::string, std::string> given) : bench_(std::make_unique<Bench>(std::move(given))) {}

Figures::~Figures() = default;

Readings Figures::read(const Step& step, const Moment& before, const Moment* after, const SampleOptions& options,
                       const Progress& progress) {
    Readings readings;
    const auto read = [&](const std::string& text, const Moment& moment) -> Reading {
        if (const auto number = numberIn(text))
            return {*number};
        const Figure figure = parseFigure(text);
        try {
            Reading reading = bench_->read(figure, figure.before ? before : moment, options, progress);
            if (!figure.noun.empty())
                reading.text += ' ' + figure.noun + (reading.text == "1" ? "" : "s");
            return reading;
        } catch (const InputError& error) {
            readings.doubts.push_back(fmt::format("{{{}}}: {}", text, error.what()));
            return {NAN, "(unknown)"};
        }
    };
    for (const std::string& figure : figuresIn(step.text))
        readings.text[figure] = read(figure, before).text;
    if (!after)
        return readings;
    for (const std::string& figure : resultFigures(step))
        readings.result[figure] = read(figure, *after).text;
    for (const std::string& text : step.claims) {
        const Claim claim = parseClaim(text);
        const double left = read(claim.left, *after).number;
        const double right = read(claim.right, *after).number;
        const bool holds = claim.equal ? claim.factor * left == right : claim.factor * left < right;
        if (!holds)
            readings.doubts.push_back(fmt::format("\"{}\" does not hold of {:g} and {:g}.", text, left, right));
    }
    return readings;
}

} // namespace rowsmith::tutorials
