#pragma once

#include "engine/outside/row_request.h"
#include "model/row_source.h"
#include "model/schema.h"

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace rowsmith {

struct TableRequest {
    int table = 0;
    std::vector<int> columns; ///< Includes the table's identity.
    RowCondition condition;
    /// Unless these are empty, a row must also equal one of the `keys` in them. Keys are fitted, distinct and without
    /// NULLs. There may be millions, or none.
    std::vector<int> keyColumns;
    std::vector<Row> keys;
    /// Only numbers and times, and never together with keys. Unlike the condition it must be kept exactly.
    std::vector<OrderTerm> order;
};

/// An inserted row has no `before` and is whole. A deleted one has no `after`. Otherwise only the identity and the
/// `columns` that are written mean anything.
struct TableChange {
    int table = 0;
    std::optional<Row> before;
    std::optional<Row> after;
    std::vector<int> columns;
};

/// The SQL database that keeps the tables which stay relational. Calls throw InputError, naming the database and the
/// cause. For one thread at a time.
class RelationalBackend {
public:
    virtual ~RelationalBackend() = default;

    /// Counts `sqlStatements`, `sqlRows`, `sqlBytes` and, where it can, `sqlRowsScanned`. Other cursors may be open.
    virtual std::unique_ptr<RowCursor> select(const Schema& schema, TableRequest request) = 0;

    /// Throws InputError, saying why, if the database is only read.
    virtual void checkWritable() const = 0;
    /// All or nothing. Throws ConstraintViolation if the table's primary or unique keys would not hold afterwards.
    /// It follows no foreign key: the changes include what cascades.
    virtual void apply(const Schema& schema, std::span<const TableChange> changes) = 0;
    /// Reserves `count` values of a generated column, and returns the first.
    virtual int64_t drawIds(const Schema& schema, int table, int column, int64_t count) = 0;
};

/// SQLite, in a temporary database that goes when the backend does.
class EmbeddedRelational : public RelationalBackend {
public:
    /// Makes the table anew, with the source's keys and indexes and an index for each foreign key.
    virtual void load(const Schema& schema, int table, const RowSource& rows, const Progress& progress) = 0;
    virtual void setSequence(int table, int column, int64_t lastId) = 0;
};

std::unique_ptr<EmbeddedRelational> makeEmbeddedRelational();

} // namespace rowsmith
