#pragma once

#include "engine/lsm/cell.h"
#include "engine/lsm/descriptor.h"
#include "engine/lsm/environment.h"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <stop_token>
#include <string_view>

namespace rowsmith::lsm {

struct ColumnValue {
    std::string_view family;
    std::string_view qualifier;
    std::string_view value;
};

struct BulkLoadOptions {
    Timestamp timestamp = latestTimestamp; ///< Of every cell. Left as it is, the time at which the load began.
    std::size_t memoryBytes = 512U << 20;  ///< Input beyond this is sorted through temporary files.
    std::stop_token stop;                  ///< Makes `add` and `finish` throw Cancelled.
};

struct BulkLoadSummary {
    std::int64_t rows = 0;
    std::int64_t cells = 0;
    std::int64_t replacedCells = 0; ///< Cells that lost to a later one with the same row, family and qualifier.
    std::int64_t files = 0;
    std::int64_t fileBytes = 0;
};

/// Sorts cells into one HFile for each region and family. Rows and cells come in any order, and a row may come many
/// times; of two cells with the same row, family and qualifier the later wins. Nothing shows until `finish`, and a
/// loader that is dropped or has thrown leaves nothing behind. For one thread at a time.
class BulkLoader {
public:
    virtual ~BulkLoader() = default;

    /// Copies the bytes. Throws RequestError for an unknown family, or a row or cell outside HBase's limits.
    virtual void add(std::string_view row, std::span<const ColumnValue> cells) = 0;
    void add(std::string_view row, const ColumnValue& cell) { add(row, std::span(&cell, 1)); }

    /// Call it once.
    virtual BulkLoadSummary finish() = 0;
};

/// A loader that needs no store. It writes `folder`/FAMILY/FILE, cut at the table's splits, for HBase's
/// `completebulkload`. The folder must be empty or missing.
std::unique_ptr<BulkLoader> exportHFiles(const TableDescriptor& table, const std::filesystem::path& folder,
                                         const BulkLoadOptions& options = {},
                                         std::shared_ptr<FileSystem> fileSystem = localFileSystem());

} // namespace rowsmith::lsm
