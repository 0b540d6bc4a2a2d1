#pragma once

#include "engine/lsm/bulk_load.h"
#include "engine/lsm/descriptor.h"
#include "engine/lsm/environment.h"
#include "engine/lsm/load/cell_sorter.h"

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace rowsmith::lsm {

/// Validated, with its families and splits sorted.
TableDescriptor normalised(TableDescriptor table);

/// Sorts what is added and writes it as HFiles, to wherever a subclass wants them.
class SortingLoader : public BulkLoader {
public:
    void add(std::string_view row, std::span<const ColumnValue> cells) final;
    BulkLoadSummary finish() final;

protected:
    using FileMaker = std::function<std::unique_ptr<WritableFile>(std::size_t region, std::size_t family)>;

    /// `table` is normalised. `newPath` names each temporary file.
    SortingLoader(std::shared_ptr<const TableDescriptor> table, const BulkLoadOptions& options,
                  std::shared_ptr<FileSystem> fileSystem, std::function<std::filesystem::path()> newPath);

    /// Calls `writeFiles`, and makes the files count.
    virtual BulkLoadSummary deliver() = 0;
    BulkLoadSummary writeFiles(std::span<const std::string> splits, bool sync, const FileMaker& makeFile);

    const TableDescriptor& table() const { return *table_; }
    FileSystem& fileSystem() const { return *fileSystem_; }

private:
    void requireOpen() const;

    std::shared_ptr<const TableDescriptor> table_;
    std::shared_ptr<FileSystem> fileSystem_;
    Timestamp timestamp_;
    CellSorter sorter_;
    bool open_ = true;
};

} // namespace rowsmith::lsm
