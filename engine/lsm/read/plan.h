#pragma once

#include "engine/lsm/descriptor.h"
#include "engine/lsm/environment.h"
#include "engine/lsm/request.h"
#include "engine/lsm/util/bytes.h"

#include <cstddef>
#include <string_view>
#include <vector>

namespace rowsmith::lsm {

/// Throws RequestError if the table, whose families are sorted, has no such family.
std::size_t familyIndex(const TableDescriptor& table, std::string_view name);
/// Throws RequestError unless it has 1 to 32,767 bytes.
void checkRow(std::string_view row);
/// Throws RequestError if the cell is larger than HBase takes.
void checkCellSize(std::string_view row, std::string_view family, std::string_view qualifier, std::string_view value);
/// Cells older than this have expired. It is always above `oldestTimestamp`.
Timestamp oldestAlive(const FamilyDescriptor& family, const Clock& clock);

struct FamilyPlan {
    std::size_t index;
    const FamilyDescriptor* family;
    Timestamp oldestAlive;
    std::vector<std::string_view> columns; ///< Sorted. Empty for all.
};

/// A selection checked against a table. It points into both.
struct ReadPlan {
    /// Throws RequestError.
    ReadPlan(const TableDescriptor& table, const Selection& selection, const Clock& clock);

    const Selection& select;
    std::vector<FamilyPlan> families;
};

/// The rows that one region is asked for. An empty bound is open.
struct RowRange {
    std::string_view start;
    std::string_view stop;
    bool includeStart = true; ///< Going forwards, false only for an open start.
    bool includeStop = false;
    bool reversed = false;

    /// HBase treats such a scan as a get.
    bool isOneRow() const { return includeStart && includeStop && !start.empty() && start == stop; }
    /// Positive if `row` lies beyond the stop row in the direction of the scan.
    int compareToStop(std::string_view row) const {
        if (stop.empty())
            return -1;
        const int order = compareBytes(row, stop);
        return reversed ? -order : order;
    }
    bool endsBefore(std::string_view row) const { return compareToStop(row) >= static_cast<int>(includeStop); }
};

} // namespace rowsmith::lsm
