#pragma once

#include "model/design.h"
#include "model/schema.h"

#include <vector>

namespace rowsmith {

/// A step along a foreign key.
struct Hop {
    int owner = 0; ///< The table that declares the key.
    const ForeignKey* key = nullptr;
    bool backward = false; ///< From the referred table to the owner.

    int target() const { return backward ? owner : key->table; }
    bool toOne(const Schema& schema) const { return !backward || schema.tables[owner].isUnique(key->columns, true); }
    bool operator==(const Hop&) const = default;
};

/// Why rows cannot be found along this key of the owner, or nothing if they can. Where its two sides compare text
/// differently, a row can refer to a parent that does not find it among its children.
std::string whyNotFollowed(const Schema& schema, int owner, const ForeignKey& key);

/// Every single step that can be followed from one table to the other. A self-reference counts in both directions.
std::vector<Hop> hopsBetween(const Schema& schema, int from, int to);

/// The steps from a member's parent table to its own: those that `via` names, or else the only shortest way.
/// Throws InputError if there is no way, or more than one.
std::vector<Hop> resolvePath(const Schema& schema, int from, int to, MemberKind kind, const std::optional<Path>& via);

/// The steps as a member's `via`.
Path spellPath(const Schema& schema, const std::vector<Hop>& hops);

} // namespace rowsmith
