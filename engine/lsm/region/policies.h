#pragma once

#include "engine/lsm/descriptor.h"
#include "engine/lsm/region/region.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

// HBase's default rules for when to flush, compact and split.

namespace rowsmith::lsm {

/// FlushAllLargeStoresPolicy, for a region over its flush size: the large families, or all if none is large.
std::vector<std::size_t> familiesToFlush(std::span<const std::int64_t> memStoreBytes, std::int64_t flushSize);

struct FileRun {
    std::size_t first = 0;
    std::size_t count = 0;

    bool operator==(const FileRun&) const = default;
};

/// ExploringCompactionPolicy: which of a family's files, oldest first, a minor compaction merges. Maybe none.
FileRun filesToCompact(std::span<const std::int64_t> fileSizes, std::int64_t flushSize);

/// SteppingSplitPolicy, without its random jitter: the row at which a region should now split.
std::optional<std::string> splitRow(const TableDescriptor& table, const Regions& regions, const Region& region);

} // namespace rowsmith::lsm
