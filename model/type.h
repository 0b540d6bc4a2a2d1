#pragma once

#include "model/names.h"

#include <string>
#include <vector>

namespace rowsmith {

enum class TypeKind {
    Boolean,
    SmallInt,
    Integer,
    BigInt,
    Decimal,
    Double,
    Text,
    Binary,
    Date,
    Time,
    Timestamp,
    Uuid,
    Json
};

template <>
struct EnumNames<TypeKind> {
    static constexpr std::array values{"boolean", "smallint", "integer", "bigint",    "decimal", "double", "text",
                                       "binary",  "date",     "time",    "timestamp", "uuid",    "json"};
};

struct Type {
    TypeKind kind = TypeKind::Text;
    int length = 0;                  ///< Text and Binary: the declared limit, or 0 for none.
    int precision = 0;               ///< Decimal: the declared digits, or 0 for any.
    int scale = -1;                  ///< Decimal: digits after the point, or -1 for any.
    bool isUnsigned = false;         ///< Never negative. The kind is wide enough for the whole range.
    bool zoned = false;              ///< Timestamp: the source kept an instant, not a wall-clock reading.
    bool large = false;              ///< Declared as a large object, such as BLOB, CLOB or LONGTEXT.
    std::vector<std::string> labels; ///< An enum's labels, in their declared order. The kind is Text.

    bool operator==(const Type&) const = default;

    bool isInteger() const { return kind >= TypeKind::SmallInt && kind <= TypeKind::BigInt; }
    bool isNumber() const { return kind >= TypeKind::SmallInt && kind <= TypeKind::Double; }
    bool isTemporal() const { return kind >= TypeKind::Date && kind <= TypeKind::Timestamp; }
};

/// How the source compares a column's text. The default compares code points.
struct Collation {
    enum class Case { Sensitive, AsciiBlind, Blind };

    std::string name; ///< As the source calls it, for display.
    Case letterCase = Case::Sensitive;
    bool accentBlind = false;
    bool padSpace = false;   ///< Trailing spaces do not count.
    bool linguistic = false; ///< Ordered as a dictionary is, which no byte order reproduces.

    bool operator==(const Collation&) const = default;

    /// Whether texts that differ can still be equal.
    bool folds() const { return letterCase != Case::Sensitive || accentBlind || padSpace; }
    bool sameEquality(const Collation& other) const {
        return letterCase == other.letterCase && accentBlind == other.accentBlind && padSpace == other.padSpace;
    }
};

template <>
struct EnumNames<Collation::Case> {
    static constexpr std::array values{"sensitive", "ascii-blind", "blind"};
};

/// Our own name for a type, such as "decimal(10,2)".
std::string typeName(const Type& type);

} // namespace rowsmith
