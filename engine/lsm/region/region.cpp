#include "engine/lsm/region/region.h"

#include <algorithm>

namespace rowsmith::lsm {

std::int64_t Region::memStoreBytes() const {
    std::int64_t sum = 0;
    for (const FamilyStore& family : families)
        sum += family.memStore->heapBytes();
    return sum;
}

std::size_t regionIndex(const Regions& regions, std::string_view row) {
    const auto after = std::partition_point(regions.begin() + 1, regions.end(), [&](const auto& region) {
        return compareBytes(region->startRow, row) <= 0;
    });
    return after - regions.begin() - 1;
}

RegionSnapshot RegionMap::find(std::string_view row) const {
    const std::lock_guard lock(mutex_);
    return {regions_[regionIndex(regions_, row)], readPoint_};
}

RegionSnapshot RegionMap::findBefore(std::string_view row) const {
    const std::lock_guard lock(mutex_);
    if (row.empty())
        return {regions_.back(), readPoint_};
    const std::size_t index = regionIndex(regions_, row);
    return {regions_[regions_[index]->startRow == row ? index - 1 : index], readPoint_};
}

Regions RegionMap::all() const {
    const std::lock_guard lock(mutex_);
    return regions_;
}

void RegionMap::replace(Regions regions) {
    const std::lock_guard lock(mutex_);
    regions_.swap(regions);
}

} // namespace rowsmith::lsm
