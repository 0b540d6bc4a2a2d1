#include "app/window/costs/store_model.h"

#include "app/window/costs/heat_history.h"
#include "app/window/costs/rate_text.h"
#include "app/window/costs/sandbox.h"
#include "app/window/costs/store_lines.h"
#include "app/window/session/qt_text.h"
#include "engine/run/heat.h"
#include "model/wording.h"
#include "rules/checks/support/reshape.h"
#include "rules/plan/load.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::ui {
namespace {

constexpr int mostTranscriptLetters = 80'000;

} // namespace

StoreModel::StoreModel(QObject* parent)
    : PageModel(parent), sandbox_(std::make_shared<Sandbox>()), heatHistory_(std::make_shared<HeatHistory>()) {}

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
    if (std::exchange(name_, current_ < 0 ? QString() : qt(htables[current_].name)) != name_) {
        regions_.assign({});
        totals_.clear();
    }
    heat_.clear();
    saltWanted_ = false;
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
                     {"outside", ""},
                     {"figures",
                      QStringList{qt(countText(size.rows)), qt(bytesText(size.storedBytes)),
                                  qt(countText(size.regions)), qt(bytesText(size.largestRowBytes)),
                                  rateText((own.reads + own.writes) / std::clamp<double>(size.regions, 1, servers))}}});
    }
    const auto addOutside = [&](const std::string& name, const char* where, double count, double bytes) {
        rows.append({{"name", qt(name)},
                     {"outside", where},
                     {"figures", QStringList{qt(countText(count)), qt(bytesText(bytes))}}});
    };
    for (size_t i = 0; i < analysis.searchSizes.size(); ++i)
        addOutside(analysis.layout.searchIndexes[i].name, "a search index", analysis.searchSizes[i].documents,
                   analysis.searchSizes[i].storedBytes);
    for (const int table : analysis.layout.relational)
        addOutside(analysis.schema().tables[table].name, "stays in SQL",
                   analysis.scenario->statistics.tables[table].rows, relationalBytes(*analysis.scenario, table));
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

void StoreModel::addSalt() {
    if (!ready())
        return;
    const int buckets = spreadingBuckets(request_.assessment->analysis);
    document().editDesign("salt " + name_,
                          [&](Design& design, const Layout&) { design.htables[current_].key.salt = {buckets}; });
}

void StoreModel::showHeat() {
    job()->start(
        [request = request_, project = document().project(), samples = session()->samples()](const Progress& progress) {
            return replayWorkload(request.assessment->analysis, request.htable,
                                  samples->sampleOf(project, request.options, progress), request.options.seed,
                                  progress);
        },
        [this](const Heat& heat) {
            const Analysis& analysis = request_.assessment->analysis;
            heat_ = heatHistory_->maps(analysis, request_.htable, heat);
            saltWanted_ =
                heat_.last().toMap()["hot"].toBool() && analysis.design->htables[request_.htable].key.salt.buckets == 0;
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
            return std::pair(said, sandbox->describe());
        },
        [this, done](const auto& result) {
            regions_.assign(storeLines(result.second));
            totals_ = storeTotals(result.second);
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

void StoreModel::crash() {
    press(&Sandbox::crash);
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
