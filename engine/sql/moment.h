#pragma once

#include "engine/sql/hook.h"
#include "engine/sql/interval.h"

#include <cstdint>
#include <optional>
#include <string>

namespace rowsmith::hooks {

/// A point in time, in the calendar's terms.
struct Moment {
    int year = 1970;
    int month = 1;
    int day = 1;
    int64_t sinceMidnight = 0; ///< In microseconds.

    static Moment at(int64_t micros);
    /// A date, a time of day or a timestamp. Throws InputError for anything else.
    static Moment from(const Arguments& arguments, size_t index);

    bool valid() const;
    int64_t micros() const;
    /// As a timestamp. Throws InputError beyond the years 0 to 9999.
    std::string text() const;

    int daysInMonth() const;
    int64_t monthNumber() const { return int64_t{year} * 12 + month - 1; }
    /// A day that the new month lacks becomes its last.
    Moment plusMonths(int64_t months) const;
    /// Second gives whole seconds; Millisecond and Microsecond include them. Week is the ISO week.
    int64_t field(Unit unit) const;
};

} // namespace rowsmith::hooks
