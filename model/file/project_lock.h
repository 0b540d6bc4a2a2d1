#pragma once

#include "model/path_lock.h"
#include "model/progress.h"

#include <filesystem>
#include <functional>
#include <optional>

namespace rowsmith {

/// Lets one process at a time read, change and write back a project. Readers need none, as a save is a rename.
/// Where no lock can be made, as in a folder that cannot be written, it holds nothing.
class ProjectLock {
public:
    /// Waits for its turn, and calls `waiting` once if it has to. Throws Cancelled.
    ProjectLock(const std::filesystem::path& project, const Progress& progress, const std::function<void()>& waiting);
    ProjectLock(const ProjectLock&) = delete;
    ProjectLock& operator=(const ProjectLock&) = delete;
    ~ProjectLock();

private:
    std::filesystem::path file_;
    std::optional<PathLock> lock_;
};

} // namespace rowsmith
