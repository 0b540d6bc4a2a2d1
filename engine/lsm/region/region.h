#pragma once

#include "engine/lsm/hfile/hfile.h"
#include "engine/lsm/region/mem_store.h"

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace rowsmith::lsm {

using HFiles = std::vector<std::shared_ptr<const HFile>>;

/// One family in one region: what HBase calls a store.
struct FamilyStore {
    std::shared_ptr<MemStore> memStore = std::make_shared<MemStore>();
    HFiles files;                      ///< Oldest first.
    std::uint64_t flushedSequence = 0; ///< Writes up to this one are in the files.
};

struct RegionLoad {
    std::atomic<std::int64_t> reads = 0;
    std::atomic<std::int64_t> writes = 0;
    std::atomic<std::int64_t> logEdits = 0;
};

/// Never changed once readers can see it. A flush or a compaction makes a new one.
struct Region {
    std::uint64_t id = 0;
    std::string startRow;
    std::string endRow;
    std::uint64_t turn = 0; ///< Its place in the order in which regions are dealt to servers.
    int server = 0;
    std::vector<FamilyStore> families;
    std::shared_ptr<RegionLoad> load = std::make_shared<RegionLoad>();

    std::int64_t memStoreBytes() const;
};

/// In key order, covering all keys.
using Regions = std::vector<std::shared_ptr<const Region>>;

std::size_t regionIndex(const Regions& regions, std::string_view row);

/// A region as it was at one moment.
struct RegionSnapshot {
    std::shared_ptr<const Region> region;
    std::uint64_t readPoint;
};

/// A table's part of HBase's meta table. One thread changes it, and any look in it.
class RegionMap {
public:
    RegionSnapshot find(std::string_view row) const;
    /// The region with the keys just below `row`. An empty `row` is above all.
    RegionSnapshot findBefore(std::string_view row) const;
    Regions all() const;

    /// For the thread that changes it.
    const Regions& current() const { return regions_; }
    void replace(Regions regions);
    /// Lets readers see the writes up to `sequence`.
    void publish(std::uint64_t sequence) { readPoint_.store(sequence, std::memory_order_release); }

private:
    mutable std::mutex mutex_;
    Regions regions_;
    std::atomic<std::uint64_t> readPoint_ = 0;
};

} // namespace rowsmith::lsm
