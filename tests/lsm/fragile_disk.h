#pragma once

#include "engine/lsm/environment.h"

#include <cstdint>
#include <filesystem>
#include <limits>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace rowsmith::lsm {

/// A file system in memory that can fill up, fail and lose what was never synced.
class FragileDisk final : public FileSystem {
public:
    enum class Crash {
        Process,    ///< All that was written stays.
        Power,      ///< Only synced bytes and synced names stay.
        PowerNames, ///< All names stay, with synced bytes and half of the others.
        PowerZeros, ///< All names and sizes stay, but bytes that were not synced are zero.
    };
    static constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

    /// Of the changes counted from now, those from `first` to `last` fail. A failing append writes half of its bytes.
    void failChanges(std::int64_t first, std::int64_t last = never);
    bool hasFailed() const { return failed_; }
    void setCapacity(std::int64_t bytes) { capacity_ = bytes; }
    std::shared_ptr<FragileDisk> after(Crash crash) const;
    std::string& bytesOf(const Path& file) { return names_.at(file)->bytes; }

    std::unique_ptr<WritableFile> create(const Path& file) override;
    std::unique_ptr<MappedFile> map(const Path& file) override;
    void rename(const Path& from, const Path& to) override;
    void remove(const Path& file) override;
    void createFolders(const Path&) override {}
    std::vector<std::string> list(const Path& folder) override;
    void syncFolder(const Path& folder) override;
    std::unique_ptr<FolderLock> lock(const Path&) override { return std::make_unique<FolderLock>(); }

private:
    struct File {
        std::string bytes;
        std::size_t synced = 0;
    };
    class Writer;
    class Mapping;

    bool nextChangeFails();
    void change();

    std::mutex mutex_;
    std::map<Path, std::shared_ptr<File>> names_;
    std::map<Path, std::shared_ptr<File>> syncedNames_;
    std::int64_t changes_ = 0;
    std::int64_t firstFailing_ = never;
    std::int64_t lastFailing_ = never;
    std::int64_t capacity_ = never;
    bool failed_ = false;
};

} // namespace rowsmith::lsm
