#pragma once

#include "model/schema.h"

#include <string>
#include <vector>

namespace rowsmith {

struct SchemaChange {
    enum class Kind { Added, Removed, Changed };

    Kind kind = Kind::Changed;
    std::string table;
    std::string message; ///< "column total: was decimal(10,2), now decimal(12,2)"

    bool operator==(const SchemaChange&) const = default;
};

template <>
struct EnumNames<SchemaChange::Kind> {
    static constexpr std::array values{"added", "removed", "changed"};
};

/// The differences in tables, columns, keys and indexes, which are matched by name. Sizes, comments and the order of
/// things do not count.
std::vector<SchemaChange> compareSchemas(const Schema& before, const Schema& after);

} // namespace rowsmith
