#pragma once

#include "model/schema.h"
#include "model/value.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// A statement with its names resolved, in two halves.
//
// `sql` is the whole statement in SQLite's words, over one table for each TableUse, and alone decides the answer.
// The predicates and links say which rows those tables may be spared. A plan takes the uses in any order and fetches
// for each at least the rows that pass its predicates and match, over any of its links, rows fetched before it.
// On every such set of rows `sql` must give the answer that it gives on the whole tables. So leaving a predicate or
// a link out is always safe, and only costs speed.

namespace rowsmith {

struct ColumnRef {
    int use = 0;
    int column = 0;

    auto operator<=>(const ColumnRef&) const = default;
};

/// A value that is known before any row is read.
struct Operand {
    std::string sql;               ///< A SQLite expression over the parameters.
    std::string text;              ///< As the user wrote it.
    std::optional<Value> constant; ///< Set for a plain literal.
    std::optional<int> parameter;  ///< Set for a plain parameter.
};

enum class Comparison {
    Equal, ///< To any of the operands, so also IN.
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    StartsWith, ///< The operand is a LIKE pattern's fixed start. Only where LIKE folds as the column's collation does.
    IsNull,
    IsNotNull,
    Contains, ///< The operand is a LIKE pattern, and the text has each of its keywords (model/keywords.h).
};

/// It compares as compareValues does, after fitValue has brought the operand to the column's type. An operand that
/// does not fit equals no row; a range with such a bound is left to `sql`.
struct Predicate {
    int column = 0;
    Comparison comparison = Comparison::Equal;
    std::vector<int> operands; ///< Indexes into BoundStatement::operands.
};

/// The share of rows that pass a condition which is no predicate: the product of the first three members, or what
/// that leaves of 1. It is not yet a number, because binding knows no statistics.
struct RowShare {
    double guess = 1;
    std::optional<ColumnRef> oneValueOf; ///< Stands for the share that one of this column's values has.
    std::vector<RowShare> factors;
    bool inverted = false;
};

/// One mention of a base table, at any depth of subqueries and CTEs.
struct TableUse {
    int table = 0;
    std::string alias;
    std::vector<int> columns;          ///< Sorted: all that `sql`, the predicates and the links read.
    std::vector<Predicate> predicates; ///< All must hold. Includes those that follow from joins: a.x = b.y AND a.x = 5.
    /// An OR over this use alone: a row must also pass every predicate of one of these. Empty if there is none.
    std::vector<std::vector<Predicate>> alternatives;
    std::vector<RowShare> otherShares; ///< One for each of the conditions that are not listed.
    std::vector<int> conditionColumns; ///< The columns that those conditions read.
    /// The keys of indexes without which SQLite would scan this table again for each row of another.
    std::vector<std::string> indexKeys;
};

/// A row of `to` matters only if it equals a fetched row of `from` in these columns, which have types of one family
/// and the same equality. An inner join gives a link each way, and a left join or a correlated subquery only inwards.
/// Integers and decimals are one family, so fitValue must bring a value to the other column's type.
/// There is at most one for each ordered pair of uses. Includes those that follow from two others.
struct Link {
    int from = 0;
    int to = 0;
    std::vector<int> fromColumns;
    std::vector<int> toColumns;
};

struct OrderTerm {
    ColumnRef column;
    bool descending = false;
    bool nullsFirst = true;
};

/// Set where reading can stop once `sql` gives `rows` rows: a LIMIT on a plain join, which has no grouping, DISTINCT,
/// window or set operation. A plan may then feed one of the `drivers` a few rows at a time, in `order`, fetching all
/// that the other uses need for them. A lone MIN or MAX of a column counts too, with the order that finds it, where
/// `sql` gives a row with a NULL until it is found.
struct EarlyStop {
    int rows = 0;             ///< The LIMIT, as an index into the operands.
    bool extreme = false;     ///< The MIN or MAX case.
    std::vector<int> drivers; ///< The uses of the outermost FROM that no outer join can fill with NULLs.
    std::vector<OrderTerm> order;
    bool moreOrder = false; ///< ORDER BY goes on after `order` with terms that are not plain columns.
};

struct Parameter {
    std::string name; ///< Without its colon; "1", "2", ... for ? and $1. In `sql`, parameter i is ?(i + 1).
    Type type;
    enum class Role { Other, Equal, Lower, Upper, Pattern, Assigned, Added, Limit, Offset, Keyword } role = Role::Other;
    std::optional<ColumnRef> column; ///< What it is compared with or written to. A use of -1 is the written table.
};

struct ResultColumn {
    std::string name;
    std::optional<Type> type; ///< Unset where only the values can tell.
    Collation collation;      ///< DISTINCT, GROUP BY, MIN and MAX may give any of the texts that it calls equal.
};

enum class StatementKind { Select, Insert, Update, Delete };

struct Assignment {
    int column = 0;
    std::optional<int> value; ///< The operand, where the new value depends on no row.
    std::optional<int> added; ///< The operand, for `column = column + operand`; minus is folded into it.
};

/// What a write changes. For an UPDATE or DELETE the written table is use 0, whose columns include its identity.
///
/// `sql` is a SELECT with a row for each row written: first use 0's identity (not for an INSERT), then a value for
/// each assignment, already rounded as the source would store it. An INSERT's assignments include the columns that
/// take their DEFAULT, but not those that are left NULL or take a generated id.
struct Write {
    int table = 0;
    std::vector<Assignment> assignments;
    int insertedRows = 0; ///< The rows of a VALUES list; 0 for INSERT ... SELECT.
};

struct BoundStatement {
    StatementKind kind = StatementKind::Select;
    std::string sql; ///< Use i is the table u<i>, and its column j is c<j>.
    /// `sql` without its outermost LIMIT and OFFSET, ending in an ORDER BY that awaits further terms. It shows which
    /// rows tie, and so which answers are right.
    std::string unlimitedSql;
    std::optional<int> offset; ///< The outermost OFFSET, as an index into the operands.
    std::vector<TableUse> uses;
    std::vector<Link> links;
    std::vector<Operand> operands;
    std::vector<Parameter> parameters;
    std::vector<ResultColumn> results;
    /// The predicates and links are the statement's whole condition.
    bool fullyDescribed = false;
    /// The leading plain columns of the outermost ORDER BY, with or without a LIMIT.
    std::vector<OrderTerm> order;
    std::optional<EarlyStop> earlyStop;
    /// What is left for the client, in words for a plan: "groups", "sorts", "removes duplicates".
    std::vector<std::string> finishing;
    bool singleRow = false; ///< An aggregate with no GROUP BY.
    std::optional<Write> write;
};

/// Parses and resolves one statement. Throws QueryError, naming the line, the column and the cause, for what is wrong
/// or cannot be run.
BoundStatement bindStatement(const Schema& schema, std::string_view sql);

} // namespace rowsmith
