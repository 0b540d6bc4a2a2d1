#pragma once

#include "model/type.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rowsmith {

/// Generic is for diagrams, and for SQL that shows no sign of its database. It behaves as PostgreSQL does.
enum class Dialect { Generic, PostgreSql, MySql, Sqlite, SqlServer, Oracle };

template <>
struct EnumNames<Dialect> {
    static constexpr std::array values{"generic", "postgresql", "mysql", "sqlite", "sqlserver", "oracle"};
};

/// What is known of a column's values in production: read from real rows, or given by the user.
/// model/statistics.h fills the gaps.
struct ColumnFacts {
    std::optional<double> distinct;  ///< Values other than NULL.
    std::optional<double> nullShare; ///< 0 to 1.
    std::optional<double> width;     ///< Mean bytes of a Text, Json or Binary value that is not NULL.
    std::optional<double> topShare;  ///< The share of rows that hold the most common value: the skew.
    std::optional<double> lowest;    ///< Numbers, and times as microseconds.
    std::optional<double> highest;

    bool operator==(const ColumnFacts&) const = default;
};

struct Column {
    std::string name;
    Type type;
    std::string sourceType; ///< As the source spelled it.
    bool nullable = true;
    bool generated = false;  ///< The source fills it from a sequence or an identity.
    std::string defaultSql;  ///< In the source's dialect; empty for none.
    std::string computedSql; ///< The expression of a computed column.
    Collation collation;
    std::string comment;
    ColumnFacts facts;
    std::optional<std::string> importedAs; ///< As for a Table.

    bool operator==(const Column&) const = default;
};

enum class ReferentialAction { NoAction, Restrict, Cascade, SetNull, SetDefault };

template <>
struct EnumNames<ReferentialAction> {
    static constexpr std::array values{"no action", "restrict", "cascade", "set null", "set default"};
};

/// Tables and columns are named by their positions in the Schema.
struct ForeignKey {
    std::string name;
    std::vector<int> columns; ///< Empty for a line in a diagram that names no columns, which no design can follow.
    int table = 0;
    std::vector<int> references;
    ReferentialAction onDelete = ReferentialAction::NoAction;
    ReferentialAction onUpdate = ReferentialAction::NoAction;
    bool enforced = true;    ///< False if some rows may refer to nothing.
    bool manyToMany = false; ///< A diagram's many-to-many line that has no junction table. It has no columns.
    /// What a diagram says of a line with no columns. Otherwise the columns say it (model/relationships.h).
    bool drawnOneToOne = false;
    bool drawnOptional = false;
    bool byHand = false; ///< The source does not declare it, so importing again keeps it.

    bool operator==(const ForeignKey&) const = default;
};

struct Index {
    std::string name;
    std::vector<int> columns;
    bool unique = false;    ///< Only where it holds for every row and for these plain columns.
    std::string definition; ///< The source's text, for a partial or expression index.

    bool operator==(const Index&) const = default;
};

struct Check {
    std::string name;
    std::string sql;

    bool operator==(const Check&) const = default;
};

/// How many different combinations several columns hold, measured because they may depend on each other.
struct CombinationFact {
    std::vector<int> columns;
    double distinct = 1; ///< Not counting those with a NULL.

    bool operator==(const CombinationFact&) const = default;
};

struct Table {
    std::string name;       ///< Unique in the Schema in any letter case: "sales.orders" only where "orders" is not.
    std::string schemaName; ///< The source's schema or database, if it gave one.
    std::vector<Column> columns;
    std::vector<int> primaryKey;
    std::vector<ForeignKey> foreignKeys;
    std::vector<Index> indexes; ///< UNIQUE constraints too.
    std::vector<Check> checks;
    std::string partitioning; ///< The source's PARTITION BY clause.
    std::string comment;
    std::optional<double> rows; ///< The declared size in production.
    /// Its name in the source and the row file, once it has been renamed by hand. Empty if it was added by hand.
    std::optional<std::string> importedAs;
    std::vector<CombinationFact> combinations;

    bool operator==(const Table&) const = default;

    /// The columns that tell rows apart: the primary key, or a unique key without NULLs, or the surrogate.
    std::vector<int> identity() const;
    /// The surrogate is a row number that stands after the last column.
    bool hasSurrogate() const;
    /// The number of values in a Row: the columns and the surrogate.
    int width() const;
    /// `index` may be the surrogate's.
    const Column& column(int index) const;
    /// Prefers the exact spelling, and also finds the surrogate.
    std::optional<int> findColumn(std::string_view columnName) const;
    /// Whether no two rows agree on all of these columns. `ignoringNulls` leaves out the rows with a NULL in them.
    bool isUnique(const std::vector<int>& columnSet, bool ignoringNulls = false) const;
    bool anyNullable(const std::vector<int>& columnSet) const;
    std::vector<std::string> columnNames(const std::vector<int>& columnSet) const;
};

/// A view, trigger, procedure, function, sequence or type: kept for the conversion report.
struct SourceObject {
    std::string kind;
    std::string name;
    std::string table; ///< The table it is attached to, if any.
    int line = 0;

    bool operator==(const SourceObject&) const = default;
};

/// Something in the source that was not understood, or was changed to fit.
struct Skipped {
    int line = 0; ///< 0 where the source has no lines.
    std::string reason;

    bool operator==(const Skipped&) const = default;
};

struct Schema {
    Dialect dialect = Dialect::Generic;
    std::vector<Table> tables;
    std::vector<SourceObject> objects;
    std::vector<Skipped> skipped;

    bool operator==(const Schema&) const = default;

    /// Ignores letter case.
    std::optional<int> findTable(std::string_view name) const;
};

} // namespace rowsmith
