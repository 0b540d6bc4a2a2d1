#include "app/window/costs/store_model.h"

#include "app/window/costs/region_lines.h"
#include "app/window/costs/sandbox.h"
#include "app/window/session/qt_text.h"
#include "engine/run/heat.h"
#include "model/wording.h"
#include "rules/plan/load.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace rowsmith::ui {
namespace {

constexpr int mostTranscriptLetters = 80'000;

QVariantMap heatMap(const Heat& heat, std::vector<double> Heat::Region::* counts, const std::string& noun) {
    std::vector<double> atMoment(Heat::moments);
    std::vector<double> inRegion;
    for (const Heat::Region& region : heat.regions) {
        std::ranges::transform(atMoment, region.*counts, atMoment.begin(), std::plus());
        inRegion.push_back(std::reduce((region.*counts).begin(), (region.*counts).end()));
    }
    // A share of the moment's requests, on one scale for all designs, so that an even spread looks cool.
    QList<double> values;
    for (const Heat::Region& region : heat.regions) {
        for (int moment = 0; moment < Heat::moments; ++moment)
            values << (atMoment[moment] > 0 ? std::pow((region.*counts)[moment] / atMoment[moment], 0.7) : 0);
    }
    const double total = std::reduce(inRegion.begin(), inRegion.end());
    const auto busiest = std::ranges::max_element(inRegion);
    const double share = total > 0 ? *busiest / total : 0;
    const bool hot = share > 0.5 && inRegion.size() > 2;
    return {{"title", qt(capitalised(noun))},
            {"rows", static_cast<int>(inRegion.size())},
            {"values", QVariant::fromValue(values)},
            {"hot", hot},
            {"verdict", qt(total == 0 ? "none in the workload"
                           : hot ? fmt::format("region {} takes {}", busiest - inRegion.begin() + 1, percentText(share))
                                 : fmt::format("no region over {}", percentText(share)))}};
}

} // namespace

StoreModel::StoreModel(QObject* parent) : PageModel(parent), sandbox_(std::make_shared<Sandbox>()) {}

void StoreModel::update(const std::shared_ptr<const Assessment>& assessment) {
    const Analysis& analysis = assessment->analysis;
    const std::vector<HTableLayout>& htables = analysis.layout.htables;
    const auto named = std::ranges::find(htables, name_.toStdString(), &HTableLayout::name);
    const auto largest = std::ranges::max_element(analysis.sizes, {}, &HTableSize::bytes);
    current_ = static_cast<int>(named == htables.end() ? largest - analysis.sizes.begin() : named - htables.begin());
    if (const std::set<int>& related = selection().relatedHTables(); !related.empty() && !related.contains(current_))
        current_ = *related.begin();
    if (current_ >= std::ssize(htables))
        current_ = -1;
    const Request last = std::exchange(request_, {assessment, current_, heatWanted_, session()->sampleOptions()});
    if (last == request_)
        return;
    if (last.assessment != assessment)
        list(analysis);
    if (std::exchange(name_, current_ < 0 ? QString() : qt(htables[current_].name)) != name_)
        regions_.assign({});
    heat_.clear();
    outcome_.clear();
    setError({});
    if (current_ < 0)
        job()->abandon();
    else if (heatWanted_)
        showHeat();
    else
        run([](Sandbox&, const Progress&) { return std::string(); }, [](const QString&) {});
}

void StoreModel::list(const Analysis& analysis) {
    const ClusterLoad load = estimateLoad(analysis);
    const int servers = analysis.scenario->hardware.servers;
    QList<QVariantMap> rows;
    for (size_t i = 0; i < analysis.sizes.size(); ++i) {
        const HTableSize& size = analysis.sizes[i];
        const HTableLoad& own = load.htables[i];
        rows.append({{"name", qt(analysis.layout.htables[i].name)},
                     {"figures", QStringList{qt(countText(size.rows)), qt(bytesText(size.storedBytes)),
                                             qt(countText(size.regions)), qt(bytesText(size.largestRowBytes)),
                                             qt(countText((own.reads + own.writes) / servers) + "/s")}}});
    }
    htables_.assign(rows);
    servers_ = qt(fmt::format("Per server: {}", counted(load.regionsPerServer, "region")));
    if (load.meanServerBusy > 0)
        servers_ += qt(fmt::format(", {} busy (peak {})", counted(load.meanServerBusy, "core"),
                                   countText(load.busiestServerBusy)));
}

void StoreModel::choose(int htable) {
    if (htable < 0 || htable >= std::ssize(document().design().htables))
        return;
    selection().select({.htable = htable});
    selection().reveal();
}

void StoreModel::showHeat() {
    job()->start(
        [request = request_, project = document().project(), samples = session()->samples()](const Progress& progress) {
            const Heat heat =
                replayWorkload(request.assessment->analysis, request.htable,
                               samples->sampleOf(project, request.options, progress), request.options.seed, progress);
            return QVariantList{heatMap(heat, &Heat::Region::reads, "reads"),
                                heatMap(heat, &Heat::Region::writes, "writes")};
        },
        [this](QVariantList maps) {
            heat_ = std::move(maps);
            emit changed();
        });
}

void StoreModel::run(const Command& command, const std::function<void(const QString&)>& done) {
    job()->start(
        [command, sandbox = sandbox_, request = request_, project = document().project(),
         samples = session()->samples()](const Progress& progress) {
            const auto sample = samples->sampleOf(project, request.options, progress);
            const auto prepare = [&] {
                sandbox->prepare(sample, request.assessment->analysis, request.htable, progress);
            };
            prepare();
            const QString said = qt(command(*sandbox, progress));
            // The command may have dropped the table.
            prepare();
            return std::pair(said, regionLines(sandbox->describe(), nullptr));
        },
        [this, done](const auto& result) {
            regions_.assign(result.second);
            done(result.first);
            setError({});
        });
}

bool StoreModel::ready() {
    return !job()->busy() && current_ >= 0 && request_.assessment == document().assessment();
}

void StoreModel::press(std::string (Sandbox::*action)()) {
    if (ready())
        run([action](Sandbox& sandbox, const Progress&) { return (sandbox.*action)(); },
            [this](const QString& said) { outcome_ = said; });
}

void StoreModel::write() {
    press(&Sandbox::write);
}

void StoreModel::flush() {
    press(&Sandbox::flush);
}

void StoreModel::compact() {
    press(&Sandbox::compact);
}

void StoreModel::split() {
    press(&Sandbox::split);
}

void StoreModel::reset() {
    sandbox_ = std::make_shared<Sandbox>();
    request_ = {};
    emit wanted();
}

bool StoreModel::enter(const QString& command) {
    if (!ready() || command.trimmed().isEmpty())
        return false;
    run(
        [assessment = request_.assessment, text = command.toStdString()](Sandbox& sandbox, const Progress& progress) {
            return sandbox.console(assessment->analysis, text, progress);
        },
        [this, command](const QString& said) {
            const QString all = (transcript_ + "\n\n> " + command + '\n' + said).trimmed();
            transcript_ = all.right(mostTranscriptLetters);
        });
    return true;
}

} // namespace rowsmith::ui
