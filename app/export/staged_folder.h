#pragma once

#include "model/temporary_folder.h"

#include <filesystem>

namespace rowsmith {

/// A folder that is filled under a temporary name, and appears whole or not at all.
class StagedFolder {
public:
    /// Throws InputError unless the target is missing or empty, so that nobody's files are replaced.
    explicit StagedFolder(const std::filesystem::path& target);

    const std::filesystem::path& path() const { return staged_; }
    void commit();

private:
    std::filesystem::path target_;
    TemporaryFolder holder_;
    std::filesystem::path staged_;
};

} // namespace rowsmith
