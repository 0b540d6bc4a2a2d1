#pragma once

#include "model/names.h"

#include <optional>
#include <string>
#include <string_view>

// Dates and times as scripts and spreadsheets write them.

namespace rowsmith {

/// How to read 01/02/2024.
enum class DateOrder { DayFirst, MonthFirst, YearFirst };

template <>
struct EnumNames<DateOrder> {
    static constexpr std::array values{"dmy", "mdy", "ymd"};
};

/// Respells "2009/1/31", "20090131", "31.01.2009", "1/31/2009 2:05 PM", "31-JAN-09 02.05.00" or "2:05 PM" for
/// parseTemporal, which checks the result. The order settles what the text leaves open, and lets a year of two digits
/// stand for 1950 to 2049. Nothing if it is not a date, or is ambiguous.
std::optional<std::string> isoSpelling(std::string_view text, std::optional<DateOrder> order);

/// The order that a date such as 31/01/2009 proves.
std::optional<DateOrder> provenOrder(std::string_view text);

/// The order of a format such as DD-MON-RR.
DateOrder orderOfFormat(std::string_view format);

} // namespace rowsmith
