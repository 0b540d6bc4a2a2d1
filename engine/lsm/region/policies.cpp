#include "engine/lsm/region/policies.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace rowsmith::lsm {

std::vector<std::size_t> familiesToFlush(std::span<const std::int64_t> memStoreBytes, std::int64_t flushSize) {
    const std::int64_t large = std::max<std::int64_t>(flushSize / std::ssize(memStoreBytes), 16 << 20);
    const bool anyLarge = std::ranges::max(memStoreBytes) > large;
    std::vector<std::size_t> chosen;
    for (std::size_t family = 0; family < memStoreBytes.size(); ++family)
        if (!anyLarge || memStoreBytes[family] > large)
            chosen.push_back(family);
    return chosen;
}

FileRun filesToCompact(std::span<const std::int64_t> fileSizes, std::int64_t flushSize) {
    constexpr std::size_t fewestFiles = 3;
    constexpr std::size_t mostFiles = 10;
    constexpr std::size_t blockingFiles = 16;
    constexpr double ratio = 1.2;
    const bool nearlyBlocked = fileSizes.size() >= blockingFiles;

    FileRun best;
    double bestSize = 0;
    FileRun smallest;
    double smallestSize = std::numeric_limits<double>::max();
    for (std::size_t first = 0; first < fileSizes.size(); ++first) {
        for (std::size_t count = fewestFiles; count <= std::min(mostFiles, fileSizes.size() - first); ++count) {
            const std::span<const std::int64_t> run = fileSizes.subspan(first, count);
            const double size = std::accumulate(run.begin(), run.end(), 0.0);
            if (size < smallestSize) {
                smallest = {first, count};
                smallestSize = size;
            }
            const auto largest = static_cast<double>(std::ranges::max(run));
            if (size >= static_cast<double>(flushSize) && largest > ratio * (size - largest))
                continue;
            const bool better =
                nearlyBlocked && best.count > 0
                    ? static_cast<double>(count) / size > 1.05 * static_cast<double>(best.count) / bestSize
                    : count > best.count || (count == best.count && size < bestSize);
            if (better) {
                best = {first, count};
                bestSize = size;
            }
        }
    }
    return best.count == 0 && nearlyBlocked ? smallest : best;
}

std::optional<std::string> splitRow(const TableDescriptor& table, const Regions& regions, const Region& region) {
    const auto sharesServer = [&](const auto& other) { return other->server == region.server; };
    const bool alone = std::ranges::count_if(regions, sharesServer) == 1;
    std::int64_t largestSize =
        alone ? 2 * std::min(table.flushSize, std::numeric_limits<std::int64_t>::max() / 2) : table.maxFileSize;
    const FamilyStore* largest = nullptr;
    for (const FamilyStore& family : region.families) {
        std::int64_t size = 0;
        for (const std::shared_ptr<const HFile>& file : family.files)
            size += file->size();
        if (size > largestSize) {
            largestSize = size;
            largest = &family;
        }
    }
    if (!largest)
        return std::nullopt;
    const HFile& file = **std::ranges::max_element(largest->files, {}, [](const auto& each) { return each->size(); });
    if (file.empty() || file.middleRow() == file.firstRow() || file.middleRow() == file.lastRow())
        return std::nullopt;
    return std::string(file.middleRow());
}

} // namespace rowsmith::lsm
