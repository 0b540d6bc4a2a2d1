#pragma once

#include "model/row_source.h"
#include "model/schema.h"

#include <filesystem>
#include <memory>

// The row file is a SQLite database beside the project, with the source's rows as fitted values. Its tables and
// columns have their imported names, so it outlives edits of the schema. It has no keys or indexes.

namespace rowsmith {

/// Streams a row file in bounded memory, and never changes it. A table that the file lacks has no rows, and a column
/// that it lacks is NULL. Values are fitted again where a column's type has been edited, and one that no longer fits
/// throws InputError. The surrogate is the row's number, from 1. Threads take turns.
class RowFile : public RowSource {
public:
    /// Throws InputError if the file is missing or is not a row file.
    RowFile(const std::filesystem::path& file, Schema schema);
    ~RowFile() override;

    int64_t rowCount(int table) const override;
    void forEachRow(int table, const Visitor& visit) const override;
    void forEachMatch(int table, const std::vector<int>& columns, std::span<const Value> values,
                      const Visitor& visit) const override;

    /// Like forEachRow, but each Row holds just these columns. It ends after `most` rows.
    void forEachProjection(int table, const std::vector<int>& columns, const Visitor& visit,
                           int64_t most = INT64_MAX) const;
    /// Like forEachMatch, but only says whether there is one.
    bool hasMatch(int table, const std::vector<int>& columns, std::span<const Value> values) const;
    /// Whether two rows without a NULL in these columns agree on them, under the columns' collations.
    bool hasDuplicates(int table, const std::vector<int>& columns) const;

private:
    class Reader;
    std::unique_ptr<Reader> reader_;
};

/// Writes a row file under a temporary name, which is removed unless commit is reached.
class RowFileWriter {
public:
    /// Throws InputError if `file` exists and is not a row file, so that no one's database is replaced.
    /// The schema must outlive the writer. Its columns' types may change until finish.
    RowFileWriter(const std::filesystem::path& file, const Schema& schema);
    ~RowFileWriter();

    /// Takes a fitted value for each column, without the surrogate. `row` is left with values of no meaning.
    void add(int table, Row& row);
    void clear(int table);

    /// Ends the writing, and gives the temporary file, for RowFile to read before the commit.
    std::filesystem::path finish();
    /// Finishes, and puts the file in its place in one step.
    void commit();

private:
    class Writer;
    std::unique_ptr<Writer> writer_;
};

} // namespace rowsmith
