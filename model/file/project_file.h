#pragma once

#include "model/project.h"

#include <filesystem>
#include <string>
#include <string_view>

// The project file: one JSON document, described in docs/project-file.md.

namespace rowsmith {

/// The json export is a project with this field added. Reading passes over it, as it follows from the rest.
inline constexpr std::string_view exportField = "hbase";

/// Throws InputError, naming the place, for a file that is damaged or comes from a newer version. Project::rowFile
/// comes back absolute; it may be missing, as it is in a checkout that has only the project file.
Project loadProject(const std::filesystem::path& file);

enum class RowTransfer { Copy, Move };

/// Replaces the file and its rows together, whole or not at all. Rows that lie elsewhere go to rowFileBeside(file).
/// Returns the project as loadProject would now give it.
Project saveProject(Project project, const std::filesystem::path& file, RowTransfer transfer = RowTransfer::Copy);

/// Where a project's rows belong: shop.rowsmith has shop.rowsmith.rows.sqlite.
std::filesystem::path rowFileBeside(const std::filesystem::path& projectFile);

/// Whether the file claims to be a project, however damaged or new. Reads only its start.
bool looksLikeProject(const std::filesystem::path& file);

/// The same document in memory, where Project::rowFile is a bare file name.
Project parseProject(std::string_view text, const std::string& place);
std::string projectText(const Project& project);

} // namespace rowsmith
