#pragma once

#include "model/schema.h"

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// A statement as it was written, in any dialect, before its names are resolved.

namespace rowsmith::query {

/// Thrown inside the binder; bindStatement turns it into a QueryError.
struct Refusal {
    size_t offset = 0;
    std::string cause;
};

struct Select;
struct CallClauses;

struct Expr {
    enum class Kind {
        Null,
        Boolean, ///< `text` is 1 or 0.
        Number,
        String,
        Blob,
        Parameter, ///< `number` is its index.
        Default,
        Column, ///< `qualifier`.`text`
        Star,
        Operator, ///< `text` names it. One argument or two.
        Compare,  ///< `text` is one of = <> < <= > >=, or "is" for IS NOT DISTINCT FROM.
        And,
        Or,
        Not,
        IsNull,
        IsTruth,    ///< `text` is TRUE or FALSE.
        Between,    ///< The value and its two bounds.
        Like,       ///< `text` is like or ilike. The value, the pattern and perhaps the escape.
        Any,        ///< `text` compares the first argument with the other arguments, or with the rows of `select`.
        Exists,     ///< Of `select`.
        Subquery,   ///< The one value of `select`.
        Call,       ///< `text` is the function's name in lower case.
        Case,       ///< Conditions and results in turn, then the ELSE.
        SimpleCase, ///< The subject, then as Case.
        Cast,       ///< `text` is the type. The value, then the type's numbers.
        Collate,
        OuterMark, ///< Oracle's (+) after a column.
        Row,
    };

    Kind kind = Kind::Null;
    std::string text;
    std::string qualifier;
    int number = 0;
    std::vector<Expr> arguments;
    std::shared_ptr<const Select> select;
    std::shared_ptr<const CallClauses> clauses; ///< Of a Call, where it has any.
    size_t offset = 0;                          ///< Where a message about it points.
    std::string_view written;                   ///< Its stretch of the user's text.
};

struct SortKey {
    Expr value;
    bool descending = false;
    std::optional<bool> nullsFirst;
};

struct Window {
    struct Bound {
        std::string words; ///< Such as "PRECEDING" or "CURRENT ROW".
        std::optional<Expr> distance;
    };

    std::string name; ///< In a WINDOW clause.
    std::string base; ///< The named window that it builds on.
    std::vector<Expr> partition;
    std::vector<SortKey> order;
    std::string frame; ///< ROWS, RANGE or GROUPS; empty for the default frame.
    Bound start;
    Bound end;
    std::string exclusion;
};

struct CallClauses {
    bool distinct = false;
    std::vector<SortKey> order;
    std::optional<Expr> filter;
    std::optional<Window> window;
};

enum class JoinKind { Inner, Left, Right, Full };

/// A named table, a subquery, or a join of two `sides`.
struct FromItem {
    std::string schema;
    std::string name;
    std::string alias;
    std::vector<std::string> columnAliases;
    std::shared_ptr<const Select> select;
    std::vector<FromItem> sides;
    JoinKind join = JoinKind::Inner;
    bool natural = false;
    std::vector<std::string> usingColumns;
    std::optional<Expr> on;
    bool written = false; ///< The table that an UPDATE or DELETE changes.
    size_t offset = 0;
};

struct SelectItem {
    Expr value;
    std::string alias;
};

struct CommonTable {
    std::string name;
    std::vector<std::string> columns;
    std::shared_ptr<const Select> select;
    bool recursive = false; ///< It stands in a WITH RECURSIVE.
    size_t offset = 0;
};

/// A plain SELECT, a VALUES list, or a chain of `branches`.
struct Select {
    std::vector<CommonTable> with;
    bool distinct = false;
    std::vector<Expr> distinctOn;
    std::vector<SelectItem> items;
    std::vector<FromItem> from;
    std::optional<Expr> where;
    std::vector<Expr> groupBy;
    std::optional<Expr> having;
    std::vector<Window> windows;
    std::vector<std::vector<Expr>> values;
    std::vector<Select> branches;
    std::string setOperator; ///< What joins this branch to all those before it, such as "UNION ALL".
    std::vector<SortKey> order;
    std::optional<Expr> limit;
    std::optional<Expr> skip;
    bool withTies = false;
    size_t offset = 0;
};

struct WrittenColumn {
    std::string name;
    size_t offset = 0;
    std::string table; ///< Where it is qualified.
};

struct ParsedStatement {
    enum class Verb { Select, Insert, Update, Delete };

    Verb verb = Verb::Select;
    /// For an INSERT, its rows. For an UPDATE or DELETE, its clauses, with the new values as the items.
    Select select;
    FromItem target;
    std::vector<WrittenColumn> columns;
    bool defaultValues = false;
    std::vector<Expr> returning;
    std::vector<std::string> parameters;
};

/// The tree points into `sql`. Throws Refusal.
ParsedStatement parseStatement(std::string_view sql, Dialect dialect);

} // namespace rowsmith::query
