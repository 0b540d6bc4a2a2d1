#pragma once

#include "model/design.h"
#include "model/layout/codec.h"
#include "model/schema.h"
#include "model/shared.h"

#include <set>
#include <string>
#include <vector>

// A design with every name resolved and every default filled in: the one description of key and cell bytes, which
// the planner, the loader, the runner and the exports all use.

namespace rowsmith {

/// One part of a row key or of a qualifier.
struct KeyField {
    int node = -1; ///< Whose column it is; -1 for a constant.
    int column = -1;
    Codec codec;
    std::string constant;
    bool sorts = false; ///< Keys that agree before this field sort as SQL sorts its values, or exactly backwards.

    bool isConstant() const { return node < 0; }
};

struct RowKeyLayout {
    std::vector<KeyField> fields;
    Salt salt; ///< `parts` counts fields, and is not 0 if there is a salt.
    std::string separator;
};

inline constexpr std::string_view markerValue = "1";

struct CellLayout {
    int column = -1; ///< -1 for the marker that keeps a row with no other cell in being.
    int family = 0;
    /// The whole qualifier; or, for a node with a prefix, what follows the prefix and the children's keys.
    std::string qualifier;
    Codec codec;
    bool storesNull = false; ///< NULL is a cell too, and not the lack of one.
    bool counter = false;
    std::string pivotPrefix; ///< For a pivoted JSON column, what its attributes' qualifiers start with.

    bool alwaysPresent() const { return column < 0 || storesNull || !codec.column->nullable; }
    /// HBase's conditional put cannot tell an empty cell from a missing one.
    bool neverEmpty() const {
        return column < 0 ||
               (!codec.column->nullable && (codec.encoding == Encoding::Ordered || codec.cellBytes(0) > 0));
    }
};

/// Where a node's value of a column is read from.
struct ColumnPlace {
    enum class Kind { Missing, Field, Cell, Parent };

    Kind kind = Kind::Missing;
    int index = 0; ///< Into Node::fields, Node::cells, or the parent's columns.
    /// The one of Node::fields that equals this column, even if the value cannot be read back from it; or -1.
    int field = -1;
};

/// Which of its table's rows a node holds.
enum class Coverage {
    All,      ///< Each row, once.
    Linked,   ///< Once each, the rows that have no NULL in Node::linkColumns.
    Unlinked, ///< Once each, the rows that have a NULL in Node::nullColumns: what a Linked node leaves out.
    Some,     ///< Those that some row of the parent leads to, perhaps many times.
};

/// The way to a Member: a family, then an index into `members` at each depth.
struct MemberAddress {
    int family = 0;
    std::vector<int> path;

    bool operator==(const MemberAddress&) const = default;
};

/// One use of a table in an HTable.
struct Node {
    int table = 0;
    MemberKind kind = MemberKind::Root;
    std::string alias; ///< Unique in the HTable.
    /// The members that make it. None for a table that a path only passes through, and for a home.
    std::vector<MemberAddress> origins;
    bool isHome = false; ///< Added so that rows which a merge cannot place are not lost.

    int parent = -1; ///< Always an earlier node; -1 for the root and for rows that lead with a tag.
    std::vector<int> children;
    std::vector<int> linkColumns;   ///< A row stands under each row of the parent that has these values ...
    std::vector<int> parentColumns; ///< ... in these columns.
    const ForeignKey* foreignKey = nullptr;
    bool refersToParent = false; ///< The foreign key is this table's, and not the parent's.
    Coverage coverage = Coverage::All;
    int remainder = -1; ///< For a Linked node, its Unlinked home if it has one.
    std::vector<int> nullColumns;

    int rowNode = 0;  ///< The node whose rows hold this node's cells: itself for the root and for `rows`.
    RowKeyLayout key; ///< The row node's.
    /// Not empty for a nested node and all beneath it, whose qualifiers are prefix + qualifierKey + the cell's own.
    std::string prefix;
    std::vector<KeyField> qualifierKey;
    std::vector<CellLayout> cells;
    std::vector<ColumnPlace> places; ///< For each value of a Row.

    // The safeguards, as they apply here.
    bool marker = true;
    bool keepNulls = true;
    bool keepUnmatched = true;

    /// The row key's fields and then the qualifier's: together they tell this node's rows apart.
    int fieldCount() const { return static_cast<int>(key.fields.size() + qualifierKey.size()); }
    const KeyField& field(int index) const {
        return index < std::ssize(key.fields) ? key.fields[index] : qualifierKey[index - key.fields.size()];
    }
    bool has(int column) const { return places[column].kind != ColumnPlace::Kind::Missing; }
    bool hasOwnRows() const { return kind == MemberKind::Root || kind == MemberKind::Rows; }
};

struct FamilyLayout {
    std::string name;
    FamilySettings settings;
};

struct HTableLayout {
    std::string name;
    std::vector<FamilyLayout> families;
    std::vector<Node> nodes; ///< The root comes first. Empty if the root table is unknown.
};

struct NodeRef {
    int htable = 0;
    int node = 0;

    auto operator<=>(const NodeRef&) const = default;
};

struct TableColumn {
    int table = 0;
    int column = 0;

    auto operator<=>(const TableColumn&) const = default;
};

/// What the workload does to columns, which their default encodings follow.
struct LayoutHints {
    std::set<TableColumn> ranged;    ///< Filtered by a range, so their cells must keep order.
    std::set<TableColumn> counters;  ///< Added to.
    std::set<TableColumn> sequences; ///< Left for the database to number.
    std::set<int> inserted; ///< Tables whose rows need a cell that is never empty, for a conditional put to test.
};

struct SearchIndexLayout {
    std::string name;
    int table = -1;           ///< -1 if it is unknown.
    std::vector<int> columns; ///< Empty for an index that cannot be built.
};

/// A part of the design that does not fit the schema, and was left out of the layout.
struct DesignProblem {
    int htable = -1; ///< -1 for the design as a whole.
    std::string message;
    int searchIndex = -1;
};

struct Layout {
    Shared<Schema> schema;
    std::vector<HTableLayout> htables;            ///< One for each of the design's, in its order.
    std::vector<std::vector<NodeRef>> placements; ///< For each source table, its nodes.
    std::set<TableColumn> sequences;              ///< Each is a counter row in the sequence table.
    std::vector<DesignProblem> problems;
    std::vector<SearchIndexLayout> searchIndexes; ///< One for each of the design's, in its order.
    std::set<int> relational;                     ///< The tables that stay in the SQL database.

    /// Whether an HTable or the SQL database has any of the table.
    bool holds(int table) const { return !placements[table].empty() || relational.contains(table); }

    const Node& node(NodeRef ref) const { return htables[ref.htable].nodes[ref.node]; }
    const Table& table(const Node& node) const { return schema->tables[node.table]; }
};

/// Never throws: whatever cannot be resolved is listed in Layout::problems.
Layout resolveLayout(const Shared<Schema>& schema, const Design& design, const LayoutHints& hints = {});

/// Whether `node` is `ancestor` or stands beneath it.
bool isWithin(const HTableLayout& htable, int node, int ancestor);

/// The columns of the node's table that some field of its row key or qualifier equals.
std::vector<int> keyedColumns(const Node& node);

/// Whether the node's fields tell apart all the rows that can stand under one parent, going by the schema's keys.
bool hasUniqueKey(const Layout& layout, const HTableLayout& htable, int node);

/// "customer_id", "customers.name" for another node's column, or a quoted constant.
std::string fieldName(const Layout& layout, const HTableLayout& htable, int node, const KeyField& field);

} // namespace rowsmith
