#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace rowsmith::hooks {

/// A unit of time, or a field of a date.
enum class Unit {
    Microsecond,
    Millisecond,
    Second,
    Minute,
    Hour,
    Day,
    Week,
    Month,
    Quarter,
    Year,
    Decade,
    Century,
    DayOfYear,
    DayOfWeek,    ///< Sunday is 0.
    IsoDayOfWeek, ///< Monday is 1.
    Weekday,      ///< Sunday is 1.
    IsoWeek,
    IsoYear,
    Epoch,
};

/// Takes the names and short forms of all the dialects.
std::optional<Unit> unitNamed(std::string_view name);

/// The microseconds in a unit up to Week, or else 0.
int64_t microsIn(Unit unit);
/// The months in a unit from Month to Century, or else 0.
int64_t monthsIn(Unit unit);

/// Months and days are kept apart because their lengths vary. Each part spans at most some 50,000 years.
struct Interval {
    int64_t months = 0;
    int64_t days = 0;
    int64_t micros = 0;

    /// Reads "1 year 2 mons", "3 days 04:05:06", "1.5 hours ago" and "P1DT2H".
    static std::optional<Interval> parse(std::string_view text);
    /// Gives nothing for a unit that is only a field, or a count that is too large.
    static std::optional<Interval> of(double count, Unit unit);

    /// As PostgreSQL prints it.
    std::string text() const;
    /// In microseconds, with months of 30 days.
    int64_t length() const;
    /// Fractions of a month or a day go to the next smaller part. Gives nothing if it is too large.
    std::optional<Interval> scaled(double factor) const;

    Interval operator+(const Interval& other) const {
        return {months + other.months, days + other.days, micros + other.micros};
    }
};

} // namespace rowsmith::hooks
