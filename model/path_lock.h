#pragma once

#include <filesystem>

namespace rowsmith {

/// An advisory lock on a file or a folder. The system releases it however the process ends, so it is never stale.
class PathLock {
public:
    enum class Kind { ExistingFolder, NewOrExistingFile };
    enum class State {
        Held,
        Busy,       ///< Another holds it, or has just removed the path.
        Impossible, ///< The path cannot be opened, or its file system has no locks.
    };

    /// Does not wait, and does not follow a link.
    PathLock(const std::filesystem::path& path, Kind kind);
    PathLock(const PathLock&) = delete;
    PathLock& operator=(const PathLock&) = delete;
    ~PathLock();

    State state() const { return state_; }

private:
    int descriptor_;
    State state_ = State::Impossible;
};

} // namespace rowsmith
