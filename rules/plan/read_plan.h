#pragma once

#include "model/names.h"
#include "rules/plan/cost.h"
#include "rules/query/bound_statement.h"

#include <optional>
#include <vector>

namespace rowsmith {

/// One table use that an access reads rows for.
struct Feed {
    int use = 0;
    int node = 0;
    int parent = -1;       ///< The feed whose node is next to this one; -1 for the access's first feed.
    bool required = false; ///< A row of that feed counts only if it has a row of this one.
    std::vector<int> columns;
    double rows = 0; ///< Estimated rows kept.
};

/// What one leading key field is known to equal.
struct FieldMatch {
    enum class Kind { Constant, Operands, Null, Driver };

    Kind kind = Kind::Constant;
    const Predicate* predicate = nullptr; ///< For Operands and Null.
    int driverColumn = 0;                 ///< For Driver: a column of the driving use.
};

/// Bounds on the field that follows the matched ones.
struct FieldRange {
    const Predicate* low = nullptr;
    const Predicate* high = nullptr;
    const Predicate* prefix = nullptr;

    bool any() const { return low || high || prefix; }
};

struct CellRef {
    int node = 0;
    int cell = 0;

    auto operator<=>(const CellRef&) const = default;
};

/// A SingleColumnValueFilter that drops rows which lack the cell.
struct ServerFilter {
    CellRef cell;
    const Predicate* predicate = nullptr;
};

enum class AccessKind { Get, MultiGet, RangeScan, FullScan, Search, Sql };

template <>
struct EnumNames<AccessKind> {
    static constexpr std::array values{"get", "multi-get", "range-scan", "full-scan", "search", "sql"};
};

/// What a search index or the SQL database is asked for. Its access has one feed, which has no node.
struct OutsideRequest {
    int searchIndex = -1;
    std::vector<const Predicate*> predicates;
    std::vector<std::vector<const Predicate*>> alternatives; ///< The use's OR, if each branch can be sent.
    /// For SQL: these columns must equal, in some row of the driver, its `driverColumns`.
    std::vector<int> drivenColumns;
    std::vector<int> driverColumns;
    std::vector<OrderTerm> order; ///< For paged SQL.
    bool indexed = false;         ///< For SQL: one of the source's indexes narrows it.
};

/// One read of one HTable, for each combination of the values that its key fields are matched with. Or one request to
/// a search index, which gives only the identities of rows, or to the SQL database.
struct Access {
    AccessKind kind = AccessKind::FullScan;
    int htable = 0; ///< -1 for Search and Sql.
    std::vector<Feed>
        feeds;       ///< The first is the one whose key is matched. More than one is a join that a merge answers.
    int driver = -1; ///< The use whose fetched rows supply key values, or -1.
    bool completes = false; ///< It adds columns to rows that were found before: the second half of an index lookup.
    bool alongside = false; ///< It finds further rows for the same step as the access before it.
    int alternative = -1;   ///< The branch of the first use's OR that it serves, or -1.

    std::vector<FieldMatch> matches; ///< For the leading fields of the row key, and then of the qualifier.
    FieldRange range;
    int buckets = 1; ///< More than 1 where the salt cannot be computed, so that every bucket is read.
    std::vector<CellRef> cells;
    std::vector<ServerFilter> filters;

    /// Rows are read a page at a time, merged in key order from `orderField` on, until the statement has enough.
    bool paged = false;
    int orderField = -1; ///< -1 if any order will do.
    bool reverse = false;
    double pageRows = 0; ///< HBase rows to ask for at first, for each row that the statement wants.

    double rowsIn = 0; ///< Estimated rows of the driver.
    double probes = 1; ///< Estimated gets or scans.
    Cost cost;
    OutsideRequest outside;

    bool readsHTable() const { return htable >= 0; }
};

/// Accesses fetch rows for the statement's table uses, and SQLite then runs the statement on them. A plan points
/// into its BoundStatement, which must outlive it.
struct ReadPlan {
    std::vector<Access> accesses;
    double rows = 0; ///< Estimated rows of the answer, before any grouping.
    Cost cost;
};

} // namespace rowsmith
