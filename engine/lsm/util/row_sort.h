#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace rowsmith::lsm {

/// Stands for a record that starts with a two-byte row length and the row.
struct SortEntry {
    /// `row` is the record's row.
    static SortEntry of(const char* record, std::string_view row);

    std::uint64_t head = 0; ///< A few bytes of the row, so that sorting seldom has to visit the record.
    const char* record = nullptr;
};

/// Sorts by row and keeps equal rows in their order. Large inputs use a second thread.
void sortByRow(std::span<SortEntry> entries);

} // namespace rowsmith::lsm
