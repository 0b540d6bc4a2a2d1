#include "engine/sql/moment.h"

#include "model/error.h"
#include "model/temporal.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

namespace rowsmith::hooks {
namespace {

namespace chrono = std::chrono;

constexpr int lastYear = 9999;

chrono::year_month_day dateOf(const Moment& moment) {
    return {chrono::year(moment.year), chrono::month(moment.month), chrono::day(moment.day)};
}

[[noreturn]] void outOfRange() {
    throw InputError("A date is out of range.");
}

} // namespace

Moment Moment::at(int64_t micros) {
    constexpr int64_t farthest = 20'000LL * 365 * microsPerDay;
    if (std::abs(micros) > farthest)
        outOfRange();
    const chrono::sys_time<chrono::microseconds> instant{chrono::microseconds(micros)};
    const chrono::sys_days midnight = floor<chrono::days>(instant);
    const chrono::year_month_day date(midnight);
    return {int(date.year()), int(unsigned(date.month())), int(unsigned(date.day())), (instant - midnight).count()};
}

Moment Moment::from(const Arguments& arguments, size_t index) {
    for (const TypeKind kind : {TypeKind::Timestamp, TypeKind::Time}) {
        if (const auto micros = parseTemporal(arguments.text(index), kind))
            return at(*micros);
    }
    throw InputError(fmt::format("'{}' is not a valid time.", arguments.text(index).substr(0, 60)));
}

bool Moment::valid() const {
    return year >= 0 && year <= lastYear && month >= 1 && month <= 12 && day >= 1 && day <= daysInMonth() &&
           sinceMidnight >= 0 && sinceMidnight < microsPerDay;
}

int64_t Moment::micros() const {
    return chrono::sys_days(dateOf(*this)).time_since_epoch().count() * microsPerDay + sinceMidnight;
}

std::string Moment::text() const {
    if (!valid())
        outOfRange();
    return formatTemporal(micros(), TypeKind::Timestamp);
}

int Moment::daysInMonth() const {
    return int(unsigned((chrono::year(year) / month / chrono::last).day()));
}

Moment Moment::plusMonths(int64_t months) const {
    if (months < -monthNumber() || months >= (lastYear + 1) * 12 - monthNumber())
        outOfRange();
    Moment result{int((monthNumber() + months) / 12), int((monthNumber() + months) % 12) + 1, 1, sinceMidnight};
    result.day = std::min(day, result.daysInMonth());
    return result;
}

int64_t Moment::field(Unit unit) const {
    const chrono::weekday weekday{chrono::sys_days(dateOf(*this))};
    // An ISO week belongs to the year of its Thursday.
    const auto thursday = [&] { return at(micros() + (4 - int(weekday.iso_encoding())) * microsPerDay); };
    switch (unit) {
    case Unit::Microsecond:
    case Unit::Millisecond:
    case Unit::Second:
        return sinceMidnight % microsIn(Unit::Minute) / microsIn(unit);
    case Unit::Minute:
    case Unit::Hour:
        return sinceMidnight / microsIn(unit) % 60;
    case Unit::Day:
        return day;
    case Unit::Week:
    case Unit::IsoWeek:
        return (thursday().field(Unit::DayOfYear) + 6) / 7;
    case Unit::Month:
    case Unit::Quarter:
        return (month - 1) / monthsIn(unit) + 1;
    case Unit::Year:
    case Unit::Decade:
        return year * 12 / monthsIn(unit);
    case Unit::Century:
        return (year + 99) / 100;
    case Unit::DayOfYear:
        return (micros() - Moment{year}.micros()) / microsPerDay + 1;
    case Unit::DayOfWeek:
        return weekday.c_encoding();
    case Unit::IsoDayOfWeek:
        return weekday.iso_encoding();
    case Unit::Weekday:
        return weekday.c_encoding() + 1;
    case Unit::IsoYear:
        return thursday().year;
    case Unit::Epoch:
        break;
    }
    return micros();
}

} // namespace rowsmith::hooks
