#include "engine/load/sample_store.h"

#include "engine/load/descriptors.h"
#include "engine/load/loader.h"
#include "engine/run/executor.h"
#include "model/layout/row_key.h"
#include "model/parallel.h"

#include <fmt/format.h>

#include <numeric>

namespace rowsmith {
namespace {

std::string fingerprint(const HTable& design, const HTableLayout& htable, int regions) {
    return fmt::format("{}\x01{}\x01{}", regions, fmt::join(design.splits, "\x02"), layoutFingerprint(htable));
}

} // namespace

SampleStore::SampleStore(std::shared_ptr<const Sample> sample, int servers, lsm::Durability durability)
    : sample_(std::move(sample)), options_{.durability = durability, .servers = servers},
      store_(std::in_place, folder_.path() / "store", options_) {}

int SampleStore::load(const Analysis& analysis, const std::vector<int>& htables, const Progress& progress) {
    const std::vector<HTable>& designs = analysis.design->htables;
    std::vector<std::pair<int, std::string>> stale;
    for (const int index : htables) {
        const std::string& name = designs[index].name;
        if (std::ranges::count(designs, name, &HTable::name) > 1 || name == sequenceTable)
            throw InputError(fmt::format("More than one table is named {}.", name));
        std::string print = fingerprint(designs[index], analysis.layout.htables[index], regionsOf(designs[index]));
        if (const auto known = loaded_.find(name); known == loaded_.end() || known->second != print) {
            loaded_.erase(name);
            stale.emplace_back(index, std::move(print));
        }
    }
    std::ranges::sort(stale, std::greater{}, [&](const auto& each) { return analysis.sizes[each.first].bytes; });

    // Each load sorts in memory, and has threads of its own.
    constexpr size_t mostAtOnce = 2;
    forEachInParallel(
        stale.size(), progress, "Loading the sample",
        [&](size_t i) { loadOne(analysis, stale[i].first, stale.size() == 1 ? progress : Progress{progress.stop}); },
        mostAtOnce);
    for (auto& [index, print] : stale)
        loaded_[designs[index].name] = std::move(print);
    return static_cast<int>(stale.size());
}

EngineBackend SampleStore::backend(ReadTraces* traces) {
    EngineBackend backend(store(), traces);
    backend.outside = outside_.backends();
    return backend;
}

void SampleStore::loadFor(const Analysis& analysis, const Plan& plan, const Progress& progress) {
    load(analysis, touchedHTables(plan), progress);
    outside_.load(analysis.layout, outsidePartsOf(plan), progress);
}

void SampleStore::invalidate(const Layout& layout, const WritePlan& plan) {
    for (const Upkeep& upkeep : plan.upkeep)
        invalidate(layout.htables[upkeep.node.htable].name);
    outside_.invalidate(layout, plan);
}

int SampleStore::loadAll(const Analysis& analysis, const Progress& progress) {
    outside_.load(analysis.layout, allOutsideParts(analysis.layout), progress);
    std::vector<int> all(analysis.layout.htables.size());
    std::iota(all.begin(), all.end(), 0);
    return load(analysis, all, progress);
}

int SampleStore::regionsOf(const HTable& design) const {
    if (const auto asked = regions_.find(design.name); asked != regions_.end())
        return asked->second;
    return design.regions > 0 ? design.regions : std::max(1, design.key.salt.buckets);
}

void SampleStore::loadOne(const Analysis& analysis, int htable, const Progress& progress) {
    const HTable& design = analysis.design->htables[htable];
    try {
        lsm::TableDescriptor table =
            describeHTable(analysis.layout, design, htable, regionsOf(design), *sample_, progress);
        table.autoSplit = false;
        store_->dropTable(table.name);
        const auto loader = store_->createTable(std::move(table))->bulkLoad({.stop = progress.stop});
        loadHTable(
            analysis.layout, htable, *sample_, [&](std::string_view key, auto cells) { loader->add(key, cells); },
            progress);
        loader->finish();
    } catch (const lsm::Cancelled&) {
        throw Cancelled();
    } catch (const lsm::Error& error) {
        throw InputError("HTable " + design.name, error.what());
    }
}

void SampleStore::setSequence(TableColumn column, int64_t lastId) {
    outside_.setSequence(column, lastId);
    const auto table =
        store_->hasTable(sequenceTable) ? store_->table(sequenceTable) : store_->createTable(describeSequences());
    loadSequence(sample_->schema(), column, lastId, [&](std::string_view key, std::span<const lsm::ColumnValue> cells) {
        lsm::Counters ignored;
        table->mutate(putOf(key, cells), ignored);
    });
}

} // namespace rowsmith
