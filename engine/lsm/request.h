#pragma once

#include "engine/lsm/cell.h"
#include "engine/lsm/filter.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace rowsmith::lsm {

/// One column, or without a qualifier a whole family. A whole family wins over its single columns.
struct Column {
    std::string family;
    std::optional<std::string> qualifier;

    bool operator==(const Column&) const = default;
};

/// From `min` up to but not including `max`.
struct TimeRange {
    Timestamp min = 0;
    Timestamp max = latestTimestamp;

    bool operator==(const TimeRange&) const = default;
};

/// What to read of each row.
struct Selection {
    std::vector<Column> columns; ///< Empty selects everything.
    std::optional<Filter> filter;
    TimeRange time;
    std::int32_t versions = 1;

    bool operator==(const Selection&) const = default;
};

struct Get {
    std::string row;
    Selection select;

    bool operator==(const Get&) const = default;
};

struct Scan {
    std::string startRow; ///< Empty is open. The high bound of a reversed scan.
    std::string stopRow;  ///< Empty is open.
    bool includeStart = true;
    bool includeStop = false;
    bool reversed = false;
    Selection select;
    std::int64_t limit = 0;   ///< Rows in all; 0 is no limit.
    std::int32_t caching = 0; ///< Rows in one RPC; with 0, only HBase's size limits end a batch.

    bool operator==(const Scan&) const = default;
};

/// The first key after all those that start with `prefix`; empty (open) if there is none.
std::string prefixEnd(std::string_view prefix);

/// A put or a delete marker. A family marker with an empty `family` goes to every family.
struct Edit {
    CellType type = CellType::Put;
    std::string family;
    std::string qualifier;
    std::string value;
    /// Left as it is, the time of the write; for `CellType::Delete`, that of the column's newest version.
    Timestamp timestamp = latestTimestamp;

    bool operator==(const Edit&) const = default;
};

/// Changes to one row, applied atomically. They share one time, so a marker masks a put in the same mutation.
struct Mutation {
    std::string row;
    std::vector<Edit> edits;

    Mutation& put(std::string family, std::string qualifier, std::string value, Timestamp time = latestTimestamp) {
        edits.push_back({CellType::Put, std::move(family), std::move(qualifier), std::move(value), time});
        return *this;
    }
    Mutation& deleteColumn(std::string family, std::string qualifier, Timestamp upTo = latestTimestamp) {
        edits.push_back({CellType::DeleteColumn, std::move(family), std::move(qualifier), {}, upTo});
        return *this;
    }
    Mutation& deleteFamily(std::string family, Timestamp upTo = latestTimestamp) {
        edits.push_back({CellType::DeleteFamily, std::move(family), {}, {}, upTo});
        return *this;
    }
    Mutation& deleteRow(Timestamp upTo = latestTimestamp) { return deleteFamily({}, upTo); }

    bool operator==(const Mutation&) const = default;
};

/// Adds to an 8-byte big-endian counter. A missing cell starts at 0.
struct Increment {
    std::string row;
    std::string family;
    std::string qualifier;
    std::int64_t amount = 1;
};

/// A test of a column's newest version. With no `value`, or an empty one, it holds if the column is missing or empty.
struct Condition {
    std::string family;
    std::string qualifier;
    std::optional<std::string> value;
    CompareOp op = CompareOp::Equal; ///< Stored bytes on the left, as in filters.
};

} // namespace rowsmith::lsm
