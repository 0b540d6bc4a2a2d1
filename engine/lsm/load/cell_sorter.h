#pragma once

#include "engine/lsm/bulk_load.h"
#include "engine/lsm/descriptor.h"
#include "engine/lsm/environment.h"
#include "engine/lsm/util/arena.h"
#include "engine/lsm/util/new_files.h"
#include "engine/lsm/util/row_sort.h"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <future>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace rowsmith::lsm {

struct SortedCell {
    std::size_t family;
    std::string_view qualifier;
    std::string_view value;
};

/// Sorts rows in bounded memory. While one half of it fills, a second thread sorts the other half into a file.
class CellSorter {
public:
    using RowVisitor = std::function<void(std::string_view row, std::span<const SortedCell> cells)>;

    /// `table`, with its families sorted, and `fileSystem` must outlive it. `newPath` names each temporary file.
    CellSorter(const TableDescriptor& table, const BulkLoadOptions& options, FileSystem& fileSystem,
               std::function<std::filesystem::path()> newPath);

    void add(std::string_view row, std::span<const ColumnValue> cells);
    /// Visits each row once, in order, with its cells in order. Returns how many cells lost to later ones.
    std::int64_t drain(const RowVisitor& visit);

private:
    struct Pile {
        Arena records;
        std::vector<SortEntry> entries;
    };

    void spill();
    void throwIfStopped() const;

    const TableDescriptor& table_;
    BulkLoadOptions options_;
    FileSystem& fileSystem_;
    std::function<std::filesystem::path()> newPath_;
    Pile pile_;
    NewFiles temporary_;
    std::vector<std::filesystem::path> runs_;
    std::future<Pile> spilling_; ///< Gives the pile back empty.
};

} // namespace rowsmith::lsm
