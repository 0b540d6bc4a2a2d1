#pragma once

#include "model/import/sqlite_file.h"
#include "model/row_file.h"

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace rowsmith {

/// The rows of the user's SQLite database, read where they lie, in one transaction. A value that does not fit the
/// schema throws InputError when it is reached. Threads take turns.
class SqliteRows : public RowSource {
public:
    /// A table in which rows are looked up is first copied into `scratch`, a folder.
    SqliteRows(const std::filesystem::path& file, Schema schema, std::filesystem::path scratch, Progress progress);

    int64_t rowCount(int table) const override;
    void forEachRow(int table, const Visitor& visit) const override;
    void forEachMatch(int table, const std::vector<int>& columns, std::span<const Value> values,
                      const Visitor& visit) const override;

    /// Where the file's tables and columns are not the schema's.
    const std::vector<std::string>& notes() const { return notes_; }

private:
    struct Source {
        std::string name; ///< Quoted. Empty if the file lacks the table.
        std::string columns;
        mutable std::optional<int64_t> count;
        mutable std::optional<RowFile> copy;
    };

    void match(const Table& stored, int table);
    const RowFile& copyOf(int table) const;

    std::string file_;
    Schema schema_;
    std::filesystem::path scratch_;
    Progress progress_;
    SqliteFile database_;
    std::vector<Source> sources_;
    std::vector<std::string> notes_;
    mutable std::recursive_mutex turn_;
};

} // namespace rowsmith
