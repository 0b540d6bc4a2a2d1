#pragma once

#include <string>
#include <variant>
#include <vector>

namespace rowsmith::lsm {

/// Compares stored bytes (left) with an operand (right), as unsigned bytes.
enum class CompareOp { Less, LessOrEqual, Equal, NotEqual, GreaterOrEqual, Greater };

/// Keeps the rows whose newest version of a column passes. The read must select that column, or it counts as missing.
struct SingleColumnValueFilter {
    std::string family;
    std::string qualifier;
    CompareOp op = CompareOp::Equal;
    std::string value;
    /// Drops rows that lack the column, as SQL would, and lets a scan read other families only for rows that pass.
    /// HBase's own default is false.
    bool filterIfMissing = true;
    /// Compares only as many stored bytes as `value` has (BinaryPrefixComparator).
    bool prefixOnly = false;

    bool operator==(const SingleColumnValueFilter&) const = default;
};

/// Keeps the rows whose key starts with `prefix`. Start and stop rows do the same for less.
struct PrefixFilter {
    std::string prefix;

    bool operator==(const PrefixFilter&) const = default;
};

/// Keeps the cells whose qualifier starts with one of the prefixes: HBase's ColumnPrefixFilter for one prefix, and its
/// MultipleColumnPrefixFilter for several.
struct ColumnPrefixFilter {
    std::vector<std::string> prefixes;

    bool operator==(const ColumnPrefixFilter&) const = default;
};

/// Keeps the cells whose qualifier lies in a range. An empty bound is open.
struct ColumnRangeFilter {
    std::string min;
    bool minInclusive = true;
    std::string max;
    bool maxInclusive = false;

    bool operator==(const ColumnRangeFilter&) const = default;
};

/// Empties every value.
struct KeyOnlyFilter {
    bool operator==(const KeyOnlyFilter&) const = default;
};

/// Keeps the first cell of each row.
struct FirstKeyOnlyFilter {
    bool operator==(const FirstKeyOnlyFilter&) const = default;
};

struct FilterList;

using Filter = std::variant<SingleColumnValueFilter, PrefixFilter, ColumnPrefixFilter, ColumnRangeFilter, KeyOnlyFilter,
                            FirstKeyOnlyFilter, FilterList>;

/// As in HBase, order matters under `All`: a cell that one filter drops may never reach the later ones, so put value
/// filters before column filters.
struct FilterList {
    enum class Mode { All, Any };

    Mode mode = Mode::All;
    std::vector<Filter> filters;

    bool operator==(const FilterList&) const;
};

/// The filter in HBase's filter language, with operands as raw bytes, as the shell and the Thrift2 gateway take it.
std::string toFilterString(const Filter& filter);

} // namespace rowsmith::lsm
