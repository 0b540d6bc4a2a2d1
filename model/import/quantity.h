#pragma once

#include <optional>
#include <string>
#include <string_view>

// Numbers as people and spreadsheets write them.

namespace rowsmith {

/// What a lone comma or point before exactly three digits means, as in 1,234 and 1.234.
enum class LoneMark {
    Unknown,      ///< A point is the decimal point, and a comma is ambiguous.
    Groups,       ///< The number is whole.
    DecimalPoint, ///< A comma groups.
    DecimalComma  ///< A point groups.
};

/// Turns "1,234.50", "1.234,50", "1 234,5", "1'234.5", "$12", "(12)" and "1,2E+06" into what Decimal::parse reads.
/// Nothing if it is not a number, or is ambiguous.
std::optional<std::string> plainNumber(std::string_view text, LoneMark loneMark);

/// A count that is not negative: "2000000", "2,000,000", "2e6", "2M", "1.5 k".
std::optional<double> parseCount(std::string_view text);

/// Seconds, from "20", "20s", "5 min", "2h" or "7 days".
std::optional<double> parseSeconds(std::string_view text);

/// Executions a second, from "5", "5/s", "30/min" or "2 per day".
std::optional<double> parseRate(std::string_view text);

} // namespace rowsmith
