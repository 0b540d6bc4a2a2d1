#pragma once

#include "model/type.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace rowsmith {

constexpr int64_t microsPerSecond = 1'000'000;
constexpr int64_t microsPerDay = 86'400 * microsPerSecond;

/// Microseconds since 1970 in UTC, or since midnight for a Time. Reads ISO 8601 with a space or a T, and with any
/// offset. Gives nothing for an impossible date, a Date with a time of day, or digits finer than a microsecond.
std::optional<int64_t> parseTemporal(std::string_view text, TypeKind kind);

/// The form that a Value of this kind has.
std::string formatTemporal(int64_t micros, TypeKind kind);

/// A fitted Timestamp as ISO 8601: "2024-03-01T09:00:00Z".
std::string isoTimestamp(std::string fitted);

} // namespace rowsmith
