#pragma once

#include "model/path_lock.h"

#include <filesystem>
#include <optional>

namespace rowsmith {

/// A private folder that goes when this does. Use it in place of QTemporaryDir: it is locked while it lives, so one
/// that a killed process left is known as abandoned, and is removed when the next is made in the same place.
class TemporaryFolder {
public:
    /// In the system's temporary folder. Both throw InputError if it cannot be made.
    TemporaryFolder();
    /// Beside `target`, so that what is made in it can be renamed to that.
    explicit TemporaryFolder(const std::filesystem::path& target);
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    /// What locks its own folder, as lsm::Store does, needs one inside this.
    const std::filesystem::path& path() const { return path_; }

private:
    void make(const std::filesystem::path& parent, const std::filesystem::path& blamed);

    std::filesystem::path path_;
    std::optional<PathLock> lock_;
};

/// Removes the TemporaryFolders in `parent` that this user's killed processes left on this machine.
void removeAbandonedFolders(const std::filesystem::path& parent);

std::filesystem::path systemTemporaryFolder();

} // namespace rowsmith
