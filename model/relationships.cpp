#include "model/relationships.h"

#include "model/index_list.h"

#include <algorithm>

namespace rowsmith {
namespace {

bool onlyBookkeepingBeside(const Table& table, const std::vector<int>& pair) {
    for (int i = 0; i < std::ssize(table.columns); ++i) {
        if (!contains(pair, i) && table.primaryKey != std::vector{i} &&
            table.columns[i].type.kind != TypeKind::Timestamp)
            return false;
    }
    return true;
}

} // namespace

std::string_view Relationship::kind() const {
    if (parentEnd == Cardinality::ZeroOrMany)
        return "many-to-many";
    return childEnd == Cardinality::ZeroOrMany ? "one-to-many" : "one-to-one";
}

Relationship relationshipOf(const Schema& schema, int child, int key) {
    const Table& table = schema.tables.at(child);
    const ForeignKey& foreignKey = table.foreignKeys.at(key);
    const std::vector<int>& columns = foreignKey.columns;
    const bool oneToOne = columns.empty() ? foreignKey.drawnOneToOne : table.isUnique(columns, /*ignoringNulls=*/true);
    const bool optional = columns.empty() ? foreignKey.drawnOptional : table.anyNullable(columns);

    Relationship found{child, key, foreignKey.table};
    found.identifying = !columns.empty() &&
                        std::ranges::all_of(columns, [&](int column) { return contains(table.primaryKey, column); });
    if (foreignKey.manyToMany) {
        found.parentEnd = Cardinality::ZeroOrMany;
    } else {
        found.childEnd = oneToOne ? Cardinality::ZeroOrOne : Cardinality::ZeroOrMany;
        found.parentEnd = optional ? Cardinality::ZeroOrOne : Cardinality::One;
    }
    return found;
}

std::vector<Relationship> relationships(const Schema& schema) {
    std::vector<Relationship> all;
    for (int child = 0; child < std::ssize(schema.tables); ++child) {
        for (int key = 0; key < std::ssize(schema.tables[child].foreignKeys); ++key)
            all.push_back(relationshipOf(schema, child, key));
    }
    return all;
}

std::optional<std::array<int, 2>> junctionKeys(const Table& table) {
    const auto& keys = table.foreignKeys;
    const auto toMany = [&](int key) { return !keys[key].columns.empty() && !table.isUnique(keys[key].columns, true); };
    for (int one = 0; one < std::ssize(keys); ++one) {
        for (int other = one + 1; other < std::ssize(keys); ++other) {
            if (!toMany(one) || !toMany(other) || keys[one].columns == keys[other].columns)
                continue;
            std::vector<int> pair = keys[one].columns;
            pair.insert(pair.end(), keys[other].columns.begin(), keys[other].columns.end());
            if (table.isUnique(pair, true) || onlyBookkeepingBeside(table, pair))
                return std::array{one, other};
        }
    }
    return std::nullopt;
}

} // namespace rowsmith
