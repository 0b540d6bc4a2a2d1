#pragma once

#include "model/layout/layout.h"

#include <functional>
#include <string>
#include <vector>

// What a drop does. The lights on the targets, the preview, the drop and the keyboard's route all ask here.

namespace rowsmith::ui {

/// What is being put into the design.
struct Cargo {
    std::vector<int> tables;
    int column = -1;  ///< Of the one table.
    int htable = -1;  ///< Set if it was picked up from an HTable of the design.
    int node = -1;    ///< The member of that HTable that was picked up; -1 for all of it, which a drop then replaces.
    int keyPart = -1; ///< Or the part of its row key.
    int searchIndex = -1; ///< Set if the column was picked up from this search index.
    bool fromSql = false; ///< The table was picked up from those that stay in SQL.
};

struct Target {
    enum class Kind { None, Canvas, Key, Family, NewFamily, SearchIndex, Relational };

    Kind kind = Kind::None;
    int htable = -1;
    int index = -1; ///< The family, the key part to stand before, or the search index (-1 for the table's own).

    bool operator==(const Target&) const = default;
};

struct Placement {
    std::string title;
    std::string description;
    /// Takes the design and the layout that it was found for.
    std::function<void(Design&, const Layout&)> apply;
    int table = -1; ///< Set where the result is best shown by its source table.
};

struct Placements {
    std::vector<Placement> ways; ///< A plain drop takes the first.
    std::string refusal;         ///< Why there is none.
};

Placements refuse(std::string reason);

Placements placementsFor(const Design& design, const Layout& layout, const Cargo& cargo, const Target& target);

/// "orders", "orders.total" or "3 tables".
std::string cargoName(const Design& design, const Schema& schema, const Cargo& cargo);

/// In order, the HTables that hold a table which is one foreign key away from the cargo, or that hold its column's.
std::vector<int> nearbyHTables(const Layout& layout, const Cargo& cargo);

/// Puts the part before the one at `position`. A part of the same column moves there.
void insertKeyPart(Key& key, const KeyPart& part, int position);

/// Puts the part at `from` before the one at `position`.
void moveKeyPart(Key& key, int from, int position);

} // namespace rowsmith::ui
