#pragma once

#include "engine/move/source_rows.h"
#include "rules/plan/analysis.h"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// To add a format: write NAME_export.cpp with a function that returns its ExportFormat, and list that in export.cpp.
// Exports and previews may run on any thread. None of them belongs on the window's.

namespace rowsmith {

struct ExportOptions {
    RowChoice rows;                   ///< For the formats with ExportFormat::readsRows.
    std::optional<int64_t> timestamp; ///< Of bulk-loaded cells, in place of the safe one.
};

/// What a format works from.
struct ExportJob {
    ExportJob(Project exported, ExportOptions chosen = {}, Progress reported = {});

    Project project;
    ExportOptions options;
    Progress progress;
    Analysis analysis; ///< Of the project's current design.
};

struct ExportSummary {
    std::vector<std::string> notes; ///< Sentences for the user: what was written, and what to do next.
    int64_t rows = 0;               ///< Source rows that it holds.
};

struct ExportFormat {
    std::string name;        ///< As --format takes it.
    std::string title;       ///< "HBase shell script"
    std::string description; ///< A sentence or two.
    std::string suffix;      ///< Without its dot; empty if the export is a folder.
    bool carriesData = false;
    bool readsRows = false;     ///< RowChoice bears on it, if only through split points.
    bool needsNoErrors = false; ///< A design with errors cannot be exported.

    /// The file's bytes, for a format that has no `write`.
    std::string (*content)(const ExportJob&) = nullptr;
    /// Leaves the path whole or as it was.
    ExportSummary (*write)(const ExportJob&, const std::filesystem::path&) = nullptr;
    /// Plain text that says what would be written, where `content` is not fit for that.
    std::string (*preview)(const ExportJob&) = nullptr;

    bool isFolder() const { return suffix.empty(); }
};

/// In the order to offer them.
const std::vector<ExportFormat>& exportFormats();

/// Throws InputError, listing the names, if there is none.
const ExportFormat& exportFormat(std::string_view name);

/// Writes the file or folder whole or not at all. Throws InputError or Cancelled.
ExportSummary writeExport(const ExportFormat& format, const ExportJob& job, const std::filesystem::path& path);

/// Plain text of at most about 200 KB. Throws InputError where the export would, as far as it can tell without the
/// data.
std::string previewExport(const ExportFormat& format, const ExportJob& job);

} // namespace rowsmith
