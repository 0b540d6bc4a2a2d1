#pragma once

// HBase's limits, and the thresholds that more than one rule goes by.

namespace rowsmith {

inline constexpr double mebibyte = 1 << 20;
inline constexpr double gibibyte = 1 << 30;

inline constexpr double longestRowKey = 32767;
inline constexpr double largestCell = 10 * mebibyte; ///< hbase.client.keyvalue.maxsize
inline constexpr double largestRow = gibibyte;       ///< hbase.table.max.rowsize

/// Rows a second from which it matters that one region takes them all.
inline constexpr double busyWrites = 1000;

/// Families whose rows or sizes differ by this factor are unlike.
inline constexpr double unlikeFactor = 10;

} // namespace rowsmith
