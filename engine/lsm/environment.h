#pragma once

#include "engine/lsm/cell.h"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace rowsmith::lsm {

/// A new file, written from its start. It does not buffer: what was appended survives the end of the process.
class WritableFile {
public:
    virtual ~WritableFile() = default;
    virtual void append(std::string_view bytes) = 0;
    /// Makes the appended bytes survive a power cut.
    virtual void sync() = 0;
};

/// A finished file, whose bytes stay readable from any thread while this lives, even once the file is removed.
class MappedFile {
public:
    virtual ~MappedFile() = default;
    virtual std::string_view bytes() const = 0;
    /// Says that the first bytes will not be needed soon, so that they stop counting as the process's memory.
    virtual void release(std::size_t count) const = 0;
};

/// Held for as long as a folder is in use.
class FolderLock {
public:
    virtual ~FolderLock() = default;
};

/// All that the store asks of the operating system. Failures throw IoError. Calls may come from several threads.
class FileSystem {
public:
    using Path = std::filesystem::path;

    virtual ~FileSystem() = default;
    /// Replaces a file of that name.
    virtual std::unique_ptr<WritableFile> create(const Path& file) = 0;
    virtual std::unique_ptr<MappedFile> map(const Path& file) = 0;
    virtual void rename(const Path& from, const Path& to) = 0;
    /// A file that is not there is no failure.
    virtual void remove(const Path& file) = 0;
    virtual void createFolders(const Path& folder) = 0;
    virtual std::vector<std::string> list(const Path& folder) = 0;
    /// Makes the folder's new, renamed and removed names survive a power cut.
    virtual void syncFolder(const Path& folder) = 0;
    /// Throws if this or another process holds the lock.
    virtual std::unique_ptr<FolderLock> lock(const Path& folder) = 0;
};

std::shared_ptr<FileSystem> localFileSystem();

using Clock = std::function<Timestamp()>;

Timestamp systemTime();

} // namespace rowsmith::lsm
