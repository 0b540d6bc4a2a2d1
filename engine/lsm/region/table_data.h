#pragma once

#include "engine/lsm/descriptor.h"
#include "engine/lsm/region/folder.h"
#include "engine/lsm/region/manifest.h"
#include "engine/lsm/region/policies.h"
#include "engine/lsm/region/region.h"
#include "engine/lsm/region/write_clock.h"
#include "engine/lsm/region/write_log.h"
#include "engine/lsm/util/new_files.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rowsmith::lsm {

/// A file on its way into a region.
struct IncomingFile {
    std::size_t region;
    std::size_t family;
    std::shared_ptr<const HFile> file;
};

/// A table's regions, log and manifest, and the steps that change them. Each step happens whole or not at all, in
/// memory as on disk. The const members are for any thread, and the others for one thread at a time.
class TableData {
public:
    /// A new table.
    TableData(std::shared_ptr<Folder> folder, TableDescriptor descriptor);
    /// A table of an earlier run, with the files of its log in order.
    TableData(std::shared_ptr<Folder> folder, std::uint64_t id, Manifest manifest, std::span<const std::uint64_t> logs);

    const TableDescriptor& descriptor() const { return descriptor_; }
    const RegionMap& regions() const { return regions_; }
    Folder& folder() const { return *folder_; }
    const Clock& clock() const { return folder_->options.clock; }
    std::int64_t logBytes() const { return log_.bytes(); }

    WriteClock& writeClock() { return writeClock_; }
    /// Gives the rows their sequence numbers, logs them and makes them visible, then flushes if that is due.
    void write(std::span<WrittenRow> rows, Timestamp now);
    /// The files become the newest of their families. Regions are numbered as in `regions().current()`.
    void addFiles(std::span<const IncomingFile> files, NewFiles& made);

    /// With any compaction and split that then falls due.
    void flush(std::string_view rowOfRegion);
    void flushAll();
    void compactAll(bool major);
    void split(const std::string& row);
    /// Removes the table's files. Readers that hold a region can go on.
    void destroy();

private:
    Region newRegion(std::string startRow, std::string endRow, std::uint64_t turn) const;
    std::int64_t apply(const WrittenRow& row, const Region& region, Timestamp now);
    bool flushIsDue(const Region& region, Timestamp now) const;
    void flushWhatIsDue(Timestamp now);
    void flushFamilies(std::size_t index, std::span<const std::size_t> families);
    void flushRegion(std::size_t index);
    bool compact(std::size_t index, std::size_t family, bool major);
    void compactIfDue(std::size_t index);
    void splitIfDue(std::size_t index);
    void commit(std::size_t index, std::vector<Region> replacements, NewFiles& made);
    void commit(Regions regions, NewFiles& made);

    std::shared_ptr<Folder> folder_;
    std::uint64_t id_;
    TableDescriptor descriptor_;
    RegionMap regions_;
    WriteLog log_;
    WriteClock writeClock_;
    std::uint64_t sequence_ = 0;
    bool flushOverdue_ = false;
};

} // namespace rowsmith::lsm
