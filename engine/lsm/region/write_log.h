#pragma once

#include "engine/lsm/environment.h"
#include "engine/lsm/region/folder.h"
#include "engine/lsm/region/mem_store.h"
#include "engine/lsm/region/write_clock.h"
#include "engine/lsm/util/bytes.h"

#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <span>

namespace rowsmith::lsm {

/// One table's write-ahead log, in a series of files. For one thread at a time.
class WriteLog {
public:
    WriteLog(Folder& folder, std::uint64_t table) : folder_(folder), table_(table) {}

    /// The table whose log this file belongs to. Empty if the file broke off before saying so.
    static std::optional<std::uint64_t> ownerOf(const Folder& folder, std::uint64_t file);
    /// Takes over a file of an earlier run, in the order of their ids. A record that was cut off is ignored, and any
    /// other damage throws CorruptionError.
    void replay(std::uint64_t file, WriteClock& clock, const std::function<void(const WrittenRow&)>& apply);

    /// After a crash, either all of the rows are there or none.
    void append(std::span<const WrittenRow> rows, const WriteClock& clock);
    /// Removes the files that hold only writes before `sequence`.
    void trimBefore(std::uint64_t sequence);

    /// For any thread.
    std::int64_t bytes() const { return bytes_; }
    /// The last write in the oldest file. Needs `bytes() > 0`.
    std::uint64_t endOfOldestFile() const { return files_.front().lastSequence; }

private:
    struct File {
        std::uint64_t id;
        std::uint64_t lastSequence = 0;
        std::int64_t bytes = 0;
    };

    Folder& folder_;
    std::uint64_t table_;
    std::deque<File> files_;
    std::unique_ptr<WritableFile> open_; ///< The last of `files_`, if it may be appended to.
    std::atomic<std::int64_t> bytes_ = 0;
    Buffer record_;
};

} // namespace rowsmith::lsm
