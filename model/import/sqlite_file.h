#pragma once

#include "model/import/import.h"
#include "model/import/rows/row_loader.h"
#include "model/sqlite.h"

#include <filesystem>
#include <string_view>

namespace rowsmith {

/// A SQLite database, read as of one moment and never changed.
class SqliteFile {
public:
    static bool startsLike(std::string_view head) { return head.starts_with("SQLite format 3"); }

    explicit SqliteFile(const std::filesystem::path& file);

    Imported readSchema() const;
    /// Matches tables and columns by name.
    void readRows(RowLoader& loader, const Progress& progress) const;

    const sqlite::Database& database() const { return database_; }

private:
    sqlite::Database database_;
};

} // namespace rowsmith
