#pragma once

#include "model/import/written_dates.h"
#include "model/progress.h"
#include "model/project.h"

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace rowsmith {

struct ImportOptions {
    std::optional<Dialect> dialect; ///< Unset to recognise it.
    /// A folder of CSV files, a SQLite database, a dump or a live database, whose rows are taken in place of the
    /// source's own.
    std::filesystem::path data;
    /// Where to write the rows, if there are any. It is replaced only once they are all read. Empty to ignore rows.
    std::filesystem::path rowFile;
    std::string encoding;               ///< Of scripts and CSV files that are not Unicode, such as "windows-1252".
    std::optional<DateOrder> dateOrder; ///< Of CSV files whose dates do not show it.
    /// About how many rows to take from a live database. Unset to take them all.
    std::optional<int64_t> liveRows = 50'000;
};

struct Imported {
    Schema schema; ///< With row counts and column facts, where there were rows.
    Positions positions;
    bool hasRows = false; ///< Whether ImportOptions::rowFile was written.
};

/// Whether a source is an address such as postgresql://user@host/shop. It may hold a password: never show or keep it.
bool isDatabaseUrl(std::string_view source);

/// Reads a live PostgreSQL or MySQL database from one read-only snapshot. It needs a QCoreApplication.
Imported importDatabase(std::string_view url, const ImportOptions& options, const Progress& progress = {});

/// Reads a file of any supported format, or a database's address. Throws InputError if it holds no table.
Imported importFile(const std::filesystem::path& file, const ImportOptions& options, const Progress& progress = {});

/// The same for pasted text.
Imported importText(const std::string& text, const ImportOptions& options, const Progress& progress = {});

} // namespace rowsmith
