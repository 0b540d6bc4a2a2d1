#pragma once

#include "model/schema.h"

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace rowsmith {

/// How many rows may stand at one end of a line, for each row at the other end.
enum class Cardinality { One, ZeroOrOne, ZeroOrMany };

/// A foreign key as an ER diagram shows it.
struct Relationship {
    int child = 0; ///< The table that holds the key.
    int key = 0;   ///< Among the child's foreignKeys.
    int parent = 0;
    Cardinality childEnd = Cardinality::ZeroOrMany;
    Cardinality parentEnd = Cardinality::One;
    bool identifying = false; ///< The key is part of the child's primary key: drawn solid, and the others dashed.

    bool operator==(const Relationship&) const = default;

    /// "one-to-one", "one-to-many" or "many-to-many".
    std::string_view kind() const;
};

Relationship relationshipOf(const Schema& schema, int child, int key);

/// One for each foreign key, in the schema's order.
std::vector<Relationship> relationships(const Schema& schema);

/// If the table exists to pair the rows of two others, the two foreign keys that do so. Either the pair is a key of
/// the table, or the table has nothing else but an id and timestamps.
std::optional<std::array<int, 2>> junctionKeys(const Table& table);

} // namespace rowsmith
