#pragma once

#include <filesystem>
#include <string_view>

// Each of these replaces its file whole or not at all, and throws InputError with the system's reason.

namespace rowsmith {

void writeFile(const std::filesystem::path& file, std::string_view bytes);

void copyFile(const std::filesystem::path& from, const std::filesystem::path& to);

/// Also moves a folder. Both places must be on one file system.
void moveFile(const std::filesystem::path& from, const std::filesystem::path& to);

/// Whether both name one existing file, through any links.
bool sameFile(const std::filesystem::path& one, const std::filesystem::path& other);

} // namespace rowsmith
