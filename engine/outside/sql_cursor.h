#pragma once

#include "engine/outside/sql_select.h"

#include <functional>
#include <memory>

namespace rowsmith {

/// The answer to one SqlSelect.
class SqlRows {
public:
    virtual ~SqlRows() = default;

    /// Gives a value for each thing selected, or false at the end. Counts the statements that it sends.
    virtual bool next(Row& values, Cost& cost, const Progress& progress) = 0;
};

using SqlRunner = std::function<std::unique_ptr<SqlRows>(SqlSelect select)>;

/// Answers a request from any SQL database. It sends the keys in batches, gives each row once, fits the values, and
/// sorts where the database cannot. `declared` must outlive it.
std::unique_ptr<RowCursor> makeSqlCursor(SqlTable table, const Table& declared, TableRequest request, SqlRunner run);

} // namespace rowsmith
