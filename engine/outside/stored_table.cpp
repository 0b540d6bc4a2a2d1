#include "engine/outside/stored_table.h"

#include "model/error.h"
#include "model/index_list.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

/// The names to look for, best first. One given by hand does not count if the source means something else by it.
template <typename Named>
std::vector<std::string> namesOf(const Named& named, const std::vector<Named>& siblings) {
    if (std::ranges::any_of(siblings, [&](const Named& other) { return sameName(sourceName(other), named.name); }))
        return {sourceName(named)};
    return {sourceName(named), named.name};
}

std::vector<int> candidates(const Schema& schema, const Table& wanted, const std::string& name, const Schema& stored) {
    const bool hasSchemas = stored.dialect == Dialect::PostgreSql && schema.dialect == Dialect::PostgreSql;
    const std::string_view bare = withoutSchema(name, wanted.schemaName);
    std::vector<int> found;
    int best = 0;
    for (int i = 0; i < std::ssize(stored.tables); ++i) {
        const Table& table = stored.tables[i];
        const std::string_view theirs = withoutSchema(table.name, table.schemaName);
        const bool sameSchema = sameName(table.schemaName, wanted.schemaName.empty() ? "public" : wanted.schemaName);
        if ((!sameName(theirs, bare) && !sameName(table.name, name)) ||
            (hasSchemas && !wanted.schemaName.empty() && !sameSchema))
            continue;
        const int fit = (sameSchema ? 4 : 0) + (table.name == name ? 2 : 0) + (theirs == bare ? 1 : 0);
        if (fit > best)
            found.clear();
        best = std::max(best, fit);
        if (fit == best)
            found.push_back(i);
    }
    return found;
}

} // namespace

StoredTable findStored(const Schema& schema, int table, const Schema& stored, const std::string& place) {
    const Table& wanted = schema.tables[table];
    const std::vector<std::string> names = namesOf(wanted, schema.tables);
    std::vector<int> found;
    for (size_t i = 0; i < names.size() && found.empty(); ++i)
        found = candidates(schema, wanted, names[i], stored);
    if (found.empty())
        throw InputError(place, fmt::format("it has no table {}, or this user may not see it", names[0]));
    if (found.size() > 1)
        throw InputError(place, fmt::format("both {} and {} could be the table {}", stored.tables[found[0]].name,
                                            stored.tables[found[1]].name, names[0]));
    StoredTable result{found[0]};
    const Table& theirs = stored.tables[result.table];
    for (const Column& column : wanted.columns) {
        const std::vector<std::string> spellings = namesOf(column, wanted.columns);
        std::optional<int> position = theirs.findColumn(spellings.front());
        if (!position)
            position = theirs.findColumn(spellings.back());
        if (!position || *position >= std::ssize(theirs.columns))
            throw InputError(place, fmt::format("its table {} has no column {}", theirs.name, spellings[0]));
        result.columns.push_back(*position);
    }
    const auto note = [&](const std::vector<int>& index) {
        if (!index.empty() && contains(result.columns, index[0]))
            addOnce(result.indexed, positionOf(result.columns, index[0]));
    };
    note(theirs.primaryKey);
    for (const Index& index : theirs.indexes)
        note(index.columns);
    return result;
}

bool coversEquality(const Collation& theirs, const Collation& ours) {
    return theirs.letterCase >= ours.letterCase && (theirs.accentBlind || !ours.accentBlind) &&
           (theirs.padSpace || !ours.padSpace);
}

} // namespace rowsmith
