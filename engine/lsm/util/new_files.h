#pragma once

#include "engine/lsm/environment.h"
#include "engine/lsm/error.h"

#include <filesystem>
#include <memory>
#include <vector>

namespace rowsmith::lsm {

/// Removes a file that nothing needs any more. If that fails, the next opening of the store sweeps it up.
inline void discard(FileSystem& fileSystem, const std::filesystem::path& file) {
    try {
        fileSystem.remove(file);
    } catch (const IoError&) { // NOLINT(bugprone-empty-catch)
    }
}

/// The files of a piece of work, which go with it unless they are kept.
class NewFiles {
public:
    explicit NewFiles(FileSystem& fileSystem) : fileSystem_(fileSystem) {}
    NewFiles(const NewFiles&) = delete;
    NewFiles& operator=(const NewFiles&) = delete;
    ~NewFiles() {
        for (; !files_.empty(); files_.pop_back())
            discard(fileSystem_, files_.back());
    }

    std::unique_ptr<WritableFile> create(const std::filesystem::path& file) {
        return fileSystem_.create(files_.emplace_back(file));
    }
    void createFolder(const std::filesystem::path& folder) { fileSystem_.createFolders(files_.emplace_back(folder)); }
    void keep() { files_.clear(); }

private:
    FileSystem& fileSystem_;
    std::vector<std::filesystem::path> files_;
};

} // namespace rowsmith::lsm
