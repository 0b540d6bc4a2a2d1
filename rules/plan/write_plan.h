#pragma once

#include "model/layout/layout.h"
#include "rules/plan/read_plan.h"

#include <memory>
#include <string>
#include <vector>

namespace rowsmith {

/// Rows of one table that a statement inserts, changes or deletes: its own, or those that a foreign key cascades to.
struct Effect {
    StatementKind kind = StatementKind::Update;
    int table = 0;
    std::vector<int> columns; ///< Those that an update changes.
    double rows = 1;

    struct Cascade {
        int effect = 0;
        const ForeignKey* key = nullptr;
    };
    std::vector<Cascade> cascades;
};

/// A read of the rows of one table that have given values, made to find or rebuild copies.
struct Lookup {
    int table = 0;
    std::vector<int> columns;
    std::shared_ptr<const BoundStatement> query; ///< Its operand i is the value of columns[i].
    ReadPlan plan;
    double runs = 0;
};

/// How one node is kept right through one effect.
struct Upkeep {
    enum class Kind {
        Cells,     ///< Only the changed columns' cells are written.
        Rebuild,   ///< The cells beneath `scope` are worked out before and after, and the difference is written.
        DeleteRow, ///< The whole HBase row goes.
    };

    Kind kind = Kind::Cells;
    int effect = 0;
    NodeRef node;
    int scope = 0;
    /// The nearest ancestors, this many, need no lookup: the foreign key holds all that their keys need.
    int impliedAncestors = 0;
    bool moves = false;      ///< A key changes, so the old cells are deleted and new ones put.
    bool increments = false; ///< At least one cell is changed by Increment.
    /// The first mutation is a check-and-put: to claim a unique key, to make sure that the row exists, or to make sure
    /// that it has not changed since it was read.
    enum class Guard { None, Absent, Exists, Unchanged } guard = Guard::None;

    double puts = 0; ///< Estimated HBase rows.
    double deletes = 0;
    Cost cost;
};

/// How a search index, or a table that stays in SQL, is kept right through one effect.
struct OutsideUpkeep {
    int effect = 0;
    int searchIndex = -1; ///< -1 for the SQL database.
    Cost cost;
};

struct WritePlan {
    /// The statement, with the further columns that the upkeep needs. `Plan::read` points into it.
    std::shared_ptr<const BoundStatement> statement;
    bool blind = false; ///< The statement names its row by key and needs nothing of it, so nothing is read first.
    std::vector<Effect> effects; ///< The statement's own comes first.
    std::vector<Lookup> lookups;
    std::vector<Upkeep> upkeep; ///< In the order of writing.
    std::vector<OutsideUpkeep> outsideUpkeep;
    std::vector<int> incrementedColumns; ///< Added to by Increment, in every copy.
    int watchedColumn = -1;              ///< The column whose old value an Unchanged guard tests.
    std::vector<int> generatedColumns;   ///< Each takes its value from an Increment of its sequence.

    bool atomic = true; ///< It is a single mutation of a single HBase row.
    /// Keys and UNIQUE constraints that the statement can break, and that no conditional put guards.
    std::vector<std::vector<int>> unguardedKeys;
    /// Why running it again after a crash may not finish the job; empty if it will.
    std::string retryRisk;
};

} // namespace rowsmith
