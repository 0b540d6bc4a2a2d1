#pragma once

#include "model/names.h"

#include <optional>
#include <string>
#include <vector>

// A design as the user wrote it. It names tables and columns, so that it outlives changes to the schema, and leaves
// out whatever has a safe default. model/layout/ resolves it into bytes.

namespace rowsmith {

enum class Encoding { Default, Ordered, Java, Text, Padded, Double, Hash, Reversed, Folded };

template <>
struct EnumNames<Encoding> {
    static constexpr std::array values{"default", "ordered", "java",     "text",  "padded",
                                       "double",  "hash",    "reversed", "folded"};
};

struct KeyPart {
    std::string column; ///< "column", or "alias.column" of a copy member. Empty for a constant.
    bool descending = false;
    Encoding encoding = Encoding::Default;
    int width = 0; ///< Padded: characters. Hash: the bytes of MD5 that are kept, or 0 for all.
    std::string constant;

    bool operator==(const KeyPart&) const = default;
};

struct Salt {
    int buckets = 0; ///< 0 for no salt; at most 256.
    int parts = 0;   ///< How many leading parts it is computed from; 0 for all.
    bool random = false;

    bool operator==(const Salt&) const = default;
};

struct Key {
    std::vector<KeyPart> parts; ///< Empty for the table's identity.
    Salt salt;                  ///< Only an HTable's key has a salt or a separator.
    std::string separator;      ///< If set, it stands bare between the parts, and they default to text.

    bool operator==(const Key&) const = default;
};

/// In JSON, just the name where the rest is default.
struct MemberColumn {
    std::string name;
    Encoding encoding = Encoding::Default;
    int width = 0;
    std::string qualifier; ///< Empty for the default.
    bool counter = false;  ///< Eight bytes, for Increment. Also set wherever the workload adds to the column.
    bool pivot = false;    ///< A JSON column, stored as a cell for each top-level attribute.

    bool operator==(const MemberColumn&) const = default;
};

enum class MemberKind { Root, Copy, Nested, References, Rows, Pivot };

template <>
struct EnumNames<MemberKind> {
    static constexpr std::array values{"root", "copy", "nested", "references", "rows", "pivot"};
};

/// Each step is the columns of a foreign key, in either direction. "table.column" settles which table's it is.
using Path = std::vector<std::vector<std::string>>;

/// A table's share of a family. Members of one HTable with the same parent, table, kind, path and alias are one
/// use of the table, whose columns lie in several families.
struct Member {
    std::string table;
    MemberKind kind = MemberKind::Root; ///< "as" in JSON. A Pivot of the parent's own table pivots its JSON columns.
    std::optional<Path> via;            ///< From the parent member. Empty for `rows` that have no parent.
    std::string alias;
    std::optional<std::vector<MemberColumn>> columns; ///< Unset for all that no other family names.
    Key key;                                          ///< Orders a child under its parent.
    std::vector<Member> members;
    bool marker = true;
    bool keepNulls = true;
    bool keepUnmatched = true;

    bool operator==(const Member&) const = default;
};

enum class Bloom { None, Row, RowCol };
enum class Compression { None, Gz, Snappy, Lz4 };
enum class BlockEncoding { None, FastDiff };

template <>
struct EnumNames<Bloom> {
    static constexpr std::array values{"NONE", "ROW", "ROWCOL"};
};
template <>
struct EnumNames<Compression> {
    static constexpr std::array values{"NONE", "GZ", "SNAPPY", "LZ4"};
};
template <>
struct EnumNames<BlockEncoding> {
    static constexpr std::array values{"NONE", "FAST_DIFF"};
};

/// The defaults are HBase's.
struct FamilySettings {
    int versions = 1;
    int ttlSeconds = 0; ///< 0 for ever.
    Bloom bloom = Bloom::Row;
    Compression compression = Compression::None;
    BlockEncoding encoding = BlockEncoding::None;
    int blockSize = 65536;
    bool mob = false;
    int mobThreshold = 102400;

    bool operator==(const FamilySettings&) const = default;
};

struct Family {
    std::string name;
    std::vector<Member> members; ///< The root, and members whose parent is the root.
    FamilySettings settings;     ///< In JSON these stand beside the name.

    bool operator==(const Family&) const = default;
};

struct HTable {
    std::string name; ///< "table" or "namespace:table".
    std::string root;
    Key key;
    std::vector<Family> families; ///< Empty for one family that holds the root.
    bool shortQualifiers = false;
    int regions = 0;                 ///< To pre-split into; 0 to follow the size and the salt.
    std::vector<std::string> splits; ///< Split points given as raw bytes, in place of the derived ones.
    /// These three switch a safeguard off for every member.
    bool marker = true;
    bool keepNulls = true;
    bool keepUnmatched = true;
    bool pinned = false; ///< The advisor keeps it as it is.
    std::string note;

    bool operator==(const HTable&) const = default;
};

/// Columns of one table that a search engine indexes. It finds the keys of rows, which are then fetched.
struct SearchIndex {
    std::string table;
    std::vector<std::string> columns;
    std::string name;    ///< Empty for "<table>_search".
    bool pinned = false; ///< The advisor keeps it as it is.

    bool operator==(const SearchIndex&) const = default;
};

/// A table or a column that is left behind on purpose.
struct Omission {
    std::string table;
    std::string column; ///< Empty for the whole table.
    std::string reason;

    bool operator==(const Omission&) const = default;
};

/// A warning that the user has chosen to live with.
struct Acceptance {
    std::string finding;
    std::string reason;

    bool operator==(const Acceptance&) const = default;
};

struct Design {
    std::string name;
    std::vector<HTable> htables;
    std::vector<Omission> omitted;
    std::vector<Acceptance> accepted;
    std::vector<SearchIndex> searchIndexes;
    std::vector<std::string> relational; ///< Tables that stay in the SQL database. HTables may still copy from them.

    bool operator==(const Design&) const = default;
};

} // namespace rowsmith
