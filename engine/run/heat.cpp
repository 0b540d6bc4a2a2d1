#include "engine/run/heat.h"

#include "engine/run/sample_runner.h"
#include "engine/sample/parameters.h"

#include <algorithm>

namespace rowsmith {
namespace {

constexpr int fewestRegions = 8;
constexpr int mostRegions = 16;
constexpr int mostRunsAtOnce = 32;
constexpr int runsAtOnce = 128;      ///< Over all statements.
constexpr double rowsAtOnce = 1'000; ///< A statement's runs in one moment end once they have scanned this many.

/// Enough to tell one hot region from an even spread, and the same number for each of a salt's buckets.
int regionsToShow(const HTable& design, const HTableSize& size) {
    const int buckets = std::max(1, design.key.salt.buckets);
    const int wanted = static_cast<int>(std::clamp<double>(size.regions, fewestRegions, mostRegions));
    return design.regions > 0 ? design.regions : (wanted + buckets - 1) / buckets * buckets;
}

bool touches(const Plan& plan, int htable) {
    return plan.error.empty() && std::ranges::count(touchedHTables(plan), htable) > 0;
}

/// One statement's part in the replay.
class Player {
public:
    Player(const Analysis& analysis, int statement, SampleStore& store, int runs, uint64_t seed,
           const Progress& progress)
        : plan_(analysis.plans[statement]), executor_(analysis, plan_, progress), store_(store), runs_(runs),
          rate_(analysis.scenario->workload->statements[statement].rate),
          parameters_(drawParameters(store.sample(), *plan_.statement, runs * Heat::moments, seed + statement)) {}

    void play(const lsm::Table& table, int moment, Heat& heat) {
        if (!steady_)
            measure(table);
        for (size_t region = 0; region < loads_.size(); ++region) {
            heat.regions[region].reads[moment] += weight_ * static_cast<double>(loads_[region].load.reads);
            heat.regions[region].writes[moment] += weight_ * static_cast<double>(loads_[region].load.writes);
        }
    }

private:
    void measure(const lsm::Table& table) {
        store_.store().resetLoads();
        EngineBackend backend = store_.backend();
        int runs = 0;
        double scanned = 0;
        for (; runs < runs_ && scanned < rowsAtOnce; ++runs) {
            try {
                scanned += executor_.run(parameters_[next_++], backend).cost.rowsScanned;
            } catch (const InputError&) {
                // The source would refuse this run too. What it read on the way still counts.
                continue;
            }
        }
        weight_ = rate_ / runs;
        loads_ = table.describe().regions;
        // A full scan goes everywhere whenever it runs, so a large one is counted once.
        steady_ = !plan_.write && runs == 1 && scanned >= rowsAtOnce &&
                  std::ranges::count(plan_.read.accesses, AccessKind::FullScan, &Access::kind) > 0;
    }

    const Plan& plan_;
    Executor executor_;
    SampleStore& store_;
    int runs_;
    double rate_;
    std::vector<Row> parameters_;
    size_t next_ = 0;
    bool steady_ = false;
    double weight_ = 0;
    std::vector<lsm::RegionLayout> loads_;
};

} // namespace

bool isInWorkload(const Analysis& analysis, int htable) {
    return std::ranges::any_of(analysis.plans, [&](const Plan& plan) { return touches(plan, htable); });
}

Heat replayWorkload(const Analysis& analysis, int htable, std::shared_ptr<const Sample> sample, uint64_t seed,
                    const Progress& progress) {
    const HTable& design = analysis.design->htables[htable];
    SampleStore store(std::move(sample), analysis.scenario->hardware.servers);
    store.splitInto(design.name, regionsToShow(design, analysis.sizes[htable]));
    store.load(analysis, {htable}, progress);
    std::vector<int> statements;
    for (int index = 0; index < std::ssize(analysis.plans); ++index) {
        const Plan& plan = analysis.plans[index];
        if (!touches(plan, htable))
            continue;
        store.loadFor(analysis, plan, progress);
        startSequences(store, plan);
        statements.push_back(index);
    }

    const int runs = std::clamp(runsAtOnce / std::max(1, static_cast<int>(statements.size())), 4, mostRunsAtOnce);
    std::vector<Player> players;
    players.reserve(statements.size());
    for (const int statement : statements)
        players.emplace_back(analysis, statement, store, runs, seed, progress);
    const auto table = store.store().table(analysis.layout.htables[htable].name);
    Heat heat;
    for (const lsm::RegionLayout& region : table->describe().regions)
        heat.regions.push_back({region.startRow, region.server});
    for (int moment = 0; moment < Heat::moments; ++moment) {
        progress.report("Playing the workload", static_cast<double>(moment) / Heat::moments);
        for (Player& player : players)
            player.play(*table, moment, heat);
    }
    return heat;
}

} // namespace rowsmith
