#pragma once

#include "model/import/rows/row_loader.h"
#include "model/import/rows/server_text.h"
#include "model/import/script/constants.h"
#include "model/import/script/state.h"
#include "model/import/script/statement_reader.h"
#include "model/import/table_lookup.h"

#include <optional>
#include <string>
#include <vector>

namespace rowsmith::script {

/// The table and the columns that an INSERT or a COPY names.
struct RowHead {
    TableName table;
    std::vector<std::string> columns;

    /// Takes the cursor at the statement's first word.
    static RowHead read(Cursor& cursor);
};

/// Reads a script's rows on a second run through it, when the schema that they go into is known.
class RowReader {
public:
    /// `ended` is the state in which the first run ended, and `running` that of this run. With `ownSchema`, the
    /// loader's schema is the script's; otherwise tables are matched by name.
    RowReader(RowLoader& loader, State& ended, State& running, bool ownSchema);

    void readInsert(StatementReader& reader);
    /// Reads the lines after COPY ... FROM stdin.
    void readCopy(Cursor statement, TextStream& stream);
    /// Call after any other statement, which may have changed the tables.
    void forgetTarget() { targetText_.clear(); }

private:
    struct Target {
        int table = -1;           ///< -1 if its rows are passed over.
        std::vector<int> columns; ///< For each value, or -1 for one that is not kept.
        std::vector<int> stored;  ///< The same without computed columns, where the statement names none.
        std::vector<int> plain;   ///< And without generated ones.
        std::vector<Quirk> quirks;
        bool named = false;
    };

    void aim(const Cursor& head);
    std::optional<int> tableOf(const DraftTable* draft, const TableName& name, int line);
    std::vector<int> columnsOf(std::vector<std::string> names, const DraftTable* draft, int line);
    const std::vector<int>* layoutFor(size_t count) const;
    void readRow(const Cursor& values, int line);
    void readValue(const Cursor& expression, int column, int line);
    void store(const std::vector<int>& layout, size_t count, int line);
    void fillDefault(int column, int line);
    Value nextId();
    const Table& table() const { return loader_.schema().tables[target_.table]; }

    RowLoader& loader_;
    State& ended_;
    State& running_;
    bool ownSchema_;
    TableLookup lookup_;
    Constants constants_;
    RowLoader::Respell respell_;
    std::string targetText_;
    Target target_;
    struct Counter {
        int64_t next = 1;
        int64_t step = 1;
    };
    std::vector<Counter> counters_;
    std::vector<Cursor> items_;
    std::vector<char> given_;
    Row row_;
};

/// Passes the lines after COPY ... FROM stdin.
void skipCopy(TextStream& stream);

} // namespace rowsmith::script
