#pragma once

#include "model/type.h"

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace rowsmith {

struct Blob {
    std::string bytes;

    auto operator<=>(const Blob&) const = default;
};

/// One of SQLite's five storage classes. A column's values always have the one form that fitValue gives:
///
///     Boolean, integers  int64_t            Date       "2024-03-01"
///     Double             double             Time       "09:00:00", "09:00:00.25" (no trailing zeros)
///     Decimal            "-9.50"            Timestamp  "2024-03-01 09:00:00.25", in UTC
///     Text, Json         UTF-8              Uuid       lower case, with hyphens
///     Binary             Blob
///
/// A decimal has its type's scale, or no trailing zeros if the type has none.
using Value = std::variant<std::monostate, int64_t, double, std::string, Blob>;

/// A value for each of a table's columns, then its surrogate if it has one (Table::width).
using Row = std::vector<Value>;

inline bool isNull(const Value& value) {
    return value.index() == 0;
}

/// The value in the form that the type's columns hold, or nothing if that would lose anything. Text is read as an
/// SQL literal or ISO 8601 spells it. Declared lengths and precisions are not enforced.
std::optional<Value> fitValue(const Value& value, const Type& type);

/// SQL's order for two fitted values of one column, with NULL first.
std::weak_ordering compareValues(const Value& one, const Value& other, const Type& type, const Collation& collation);

/// The value as people read it: NULL, 9.50, 2024-03-01 09:00:00, 0x00ff.
std::string displayText(const Value& value);

/// Appends bytes that are the same for two fitted values exactly when the collation calls them equal.
void appendMatchKey(std::string& key, const Value& value, const Collation& collation = {});

/// The values at the given positions.
Row project(const Row& row, std::span<const int> columns);

std::string toHex(std::string_view bytes);
std::optional<std::string> fromHex(std::string_view hex);

} // namespace rowsmith
