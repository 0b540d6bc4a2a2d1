#include "engine/lsm/read/plan.h"

#include "engine/lsm/error.h"
#include "engine/lsm/util/key.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::lsm {

std::size_t familyIndex(const TableDescriptor& table, std::string_view name) {
    for (std::size_t index = 0; index < table.families.size(); ++index)
        if (sameBytes(table.families[index].name, name))
            return index;
    throw RequestError(fmt::format("table '{}' has no column family '{}'", table.name, name));
}

void checkRow(std::string_view row) {
    if (row.empty() || row.size() > maxRowLength)
        throw RequestError(fmt::format("a row key has 1 to 32,767 bytes, but this one has {}", row.size()));
}

void checkCellSize(std::string_view row, std::string_view family, std::string_view qualifier, std::string_view value) {
    const std::size_t size = flatCellOverhead + row.size() + family.size() + qualifier.size() + value.size();
    if (size > maxCellSize)
        throw RequestError(
            fmt::format("a cell has at most 10,485,760 bytes, but one in family '{}' has {}", family, size));
}

Timestamp oldestAlive(const FamilyDescriptor& family, const Clock& clock) {
    return family.ttlSeconds == ttlForever ? oldestTimestamp + 1 : clock() - Timestamp{1000} * family.ttlSeconds;
}

ReadPlan::ReadPlan(const TableDescriptor& table, const Selection& selection, const Clock& clock) : select(selection) {
    if (select.versions < 1)
        throw RequestError("a read must ask for at least one version");
    if (select.time.min < 0 || select.time.max < select.time.min)
        throw RequestError("a time range must not start below 0 or end before it starts");
    for (const Column& column : select.columns)
        familyIndex(table, column.family);

    families.reserve(table.families.size());
    for (const FamilyDescriptor& family : table.families) {
        bool whole = select.columns.empty();
        std::vector<std::string_view> columns;
        for (const Column& column : select.columns) {
            if (column.family != family.name)
                continue;
            whole |= !column.qualifier;
            if (column.qualifier)
                columns.emplace_back(*column.qualifier);
        }
        if (whole)
            columns.clear();
        else if (columns.empty())
            continue;
        std::ranges::sort(columns);
        columns.erase(std::unique(columns.begin(), columns.end()), columns.end());
        families.push_back({static_cast<std::size_t>(&family - table.families.data()), &family,
                            oldestAlive(family, clock), std::move(columns)});
    }
}

} // namespace rowsmith::lsm
