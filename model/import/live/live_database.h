#pragma once

#include "model/import/import.h"
#include "model/import/live/catalog.h"
#include "model/import/live/connection.h"
#include "model/import/rows/row_loader.h"

#include <optional>
#include <string_view>
#include <vector>

namespace rowsmith::live {

/// A PostgreSQL or MySQL database as of one moment. Making one connects and reads the catalog.
class LiveDatabase {
public:
    LiveDatabase(std::string_view url, const Progress& progress);

    const std::string& place() const { return connection_.place(); }
    const Imported& imported() const { return imported_; }

    /// A sample of about `count` rows with its foreign keys whole, or all rows. Tables and columns are matched by name.
    void readRows(RowLoader& loader, std::optional<int64_t> count);
    /// Gives the schema the source's sizes and statistics, where the rows that it was measured on were not all.
    void applyStatistics(Schema& schema) const;

private:
    void countSmallTables();

    const Progress& progress_;
    Connection connection_;
    Catalog catalog_;
    Imported imported_;
    bool readAll_ = false;
    std::optional<std::vector<std::vector<TextRow>>> sample_;
};

} // namespace rowsmith::live
