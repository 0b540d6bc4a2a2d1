#pragma once

#include "model/import/import.h"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace rowsmith {

/// Files that say how the source is used. Any may be empty.
struct WorkloadFiles {
    std::filesystem::path queries;
    std::filesystem::path log;
    std::filesystem::path rows;       ///< Row counts in production.
    std::optional<double> logSeconds; ///< The time that the log covers. Without it, SpanNeeded may be thrown.
};

struct ImportRequest {
    std::filesystem::path source; ///< Empty for pasted text.
    std::string text;
    ImportOptions options;
    WorkloadFiles workload;
};

/// Reads the source and all that comes with it, lays the diagram out and makes the mirror design. If there are rows,
/// Project::rowFile is ImportOptions::rowFile. `notes` gets what the user should know of the workload's files.
Project importProject(const ImportRequest& request, const Progress& progress = {},
                      std::vector<std::string>* notes = nullptr);

/// The same for a schema that has been read in another way, such as from a live database.
Project projectFrom(Imported imported, const std::filesystem::path& rowFile, const Progress& progress);

enum class WorkloadChange {
    Add,     ///< A statement with a name that the project already has replaces that one.
    Replace, ///< The project's statements go, if the files have any.
};

Project withWorkload(Project project, const WorkloadFiles& files, WorkloadChange change, const Progress& progress = {},
                     std::vector<std::string>* notes = nullptr);

} // namespace rowsmith
