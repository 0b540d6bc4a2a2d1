#include "engine/sql/moment.h"
#include "model/error.h"
#include "model/temporal.h"

#include <QDateTime>
#include <QTimeZone>
#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::hooks {
namespace {

Unit unitOf(const Arguments& arguments, size_t index) {
    if (const auto unit = unitNamed(arguments.text(index)))
        return *unit;
    throw InputError(fmt::format("'{}' is not a unit of time.", arguments.text(index).substr(0, 60)));
}

/// A unit in which time is counted. SQL Server counts days under the names of their fields too.
Unit lengthUnitOf(const Arguments& arguments, size_t index) {
    const Unit unit = unitOf(arguments, index);
    if (unit == Unit::DayOfYear || unit == Unit::Weekday)
        return Unit::Day;
    if (unit > Unit::Century && unit != Unit::IsoWeek)
        throw InputError(fmt::format("Time is not counted in '{}'.", arguments.text(index)));
    return unit == Unit::IsoWeek ? Unit::Week : unit;
}

Interval intervalOf(const Arguments& arguments, size_t index) {
    if (const auto interval = Interval::parse(arguments.text(index)))
        return *interval;
    throw InputError(fmt::format("'{}' is not a valid interval.", arguments.text(index).substr(0, 60)));
}

Value textOf(const std::optional<Interval>& interval) {
    if (!interval)
        throw InputError("An interval is out of range.");
    return interval->text();
}

Value shift(const Arguments& arguments) {
    const Interval by = intervalOf(arguments, 1);
    return Moment::at(Moment::from(arguments, 0).plusMonths(by.months).micros() + by.days * microsPerDay + by.micros)
        .text();
}

Value extract(const Arguments& arguments) {
    const Unit unit = unitOf(arguments, 0);
    const Moment moment = Moment::from(arguments, 1);
    if (unit != Unit::Week || arguments.likePostgreSql())
        return moment.field(unit);
    // Elsewhere weeks start on Sunday. The days before the first are week 0 in MySQL, and week 1 in SQL Server.
    const int64_t sunday = moment.field(Unit::DayOfYear) - moment.field(Unit::DayOfWeek);
    return arguments.in(Dialect::SqlServer) ? (sunday + 12) / 7 : (sunday + 6) / 7;
}

Value extractFromInterval(const Arguments& arguments) {
    const Unit unit = unitOf(arguments, 0);
    const Interval interval = intervalOf(arguments, 1);
    // A year of the epoch has 365.25 days, which is 5.25 more than twelve months.
    if (unit == Unit::Epoch)
        return interval.length() + interval.months / 12 * (microsPerDay * 21 / 4);
    if (unit <= Unit::Second)
        return interval.micros % microsIn(Unit::Minute) / microsIn(unit);
    if (unit <= Unit::Hour)
        return (unit == Unit::Hour ? interval.micros : interval.micros % microsIn(Unit::Hour)) / microsIn(unit);
    if (unit == Unit::Day || unit == Unit::Month)
        return unit == Unit::Day ? interval.days : interval.months % 12;
    if (unit < Unit::Year || unit > Unit::Century)
        throw InputError(fmt::format("An interval has no '{}'.", arguments.text(0)));
    return interval.months / monthsIn(unit);
}

Moment truncated(const Moment& moment, Unit unit, bool fromSunday) {
    if (unit == Unit::Week) {
        const int64_t days = fromSunday ? moment.field(Unit::DayOfWeek) : moment.field(Unit::IsoDayOfWeek) - 1;
        return Moment::at(moment.micros() - moment.sinceMidnight - days * microsPerDay);
    }
    if (unit < Unit::Week)
        return {moment.year, moment.month, moment.day, moment.sinceMidnight - moment.sinceMidnight % microsIn(unit)};
    const int64_t months = moment.monthNumber() - (unit == Unit::Century ? 12 : 0);
    return Moment{moment.year, moment.month}.plusMonths(-(months % monthsIn(unit)));
}

Value truncate(const Arguments& arguments) {
    const std::string name = asciiLower(arguments.text(0));
    const Moment moment = Moment::from(arguments, 1);
    // In Oracle's formats DAY is the week's first day, and W and WW count from the month's and the year's.
    if (arguments.in(Dialect::Oracle) && (name == "w" || name == "ww")) {
        const int64_t days = (moment.field(name == "w" ? Unit::Day : Unit::DayOfYear) - 1) % 7;
        return Moment::at(moment.micros() - moment.sinceMidnight - days * microsPerDay).text();
    }
    if (arguments.in(Dialect::Oracle) && (name == "day" || name == "dy" || name == "d"))
        return truncated(moment, Unit::Week, true).text();
    return truncated(moment, lengthUnitOf(arguments, 0),
                     arguments.in(Dialect::SqlServer) && unitOf(arguments, 0) == Unit::Week)
        .text();
}

/// rs_boundaries(unit, from, to): how many starts of that unit lie after the one time, up to the other.
Value boundaries(const Arguments& arguments) {
    const Unit unit = lengthUnitOf(arguments, 0);
    const Moment from = truncated(Moment::from(arguments, 1), unit, true);
    const Moment to = truncated(Moment::from(arguments, 2), unit, true);
    return unit <= Unit::Week ? (to.micros() - from.micros()) / microsIn(unit)
                              : (to.monthNumber() - from.monthNumber()) / monthsIn(unit);
}

/// The whole months from one time to a later one.
int64_t wholeMonths(const Moment& earlier, const Moment& later) {
    const bool unfinished = std::pair(later.day, later.sinceMidnight) < std::pair(earlier.day, earlier.sinceMidnight);
    return later.monthNumber() - earlier.monthNumber() - (unfinished ? 1 : 0);
}

/// rs_whole_units(unit, from, to)
Value wholeUnits(const Arguments& arguments) {
    const Unit unit = lengthUnitOf(arguments, 0);
    const Moment from = Moment::from(arguments, 1);
    const Moment to = Moment::from(arguments, 2);
    if (unit <= Unit::Week)
        return (to.micros() - from.micros()) / microsIn(unit);
    return (from.micros() <= to.micros() ? wholeMonths(from, to) : -wholeMonths(to, from)) / monthsIn(unit);
}

Value age(const Arguments& arguments) {
    Moment later = Moment::from(arguments, 0);
    Moment earlier = Moment::from(arguments, 1);
    const bool negative = later.micros() < earlier.micros();
    if (negative)
        std::swap(later, earlier);
    int64_t rest = (later.day - earlier.day) * microsPerDay + later.sinceMidnight - earlier.sinceMidnight;
    rest += rest < 0 ? earlier.daysInMonth() * microsPerDay : 0;
    return textOf(
        Interval{wholeMonths(earlier, later), rest / microsPerDay, rest % microsPerDay}.scaled(negative ? -1 : 1));
}

/// Oracle keeps a month's last day the last.
Value addMonths(const Arguments& arguments) {
    const Moment moment = Moment::from(arguments, 0);
    Moment result = moment.plusMonths(arguments.integer(1));
    if (moment.day == moment.daysInMonth())
        result.day = result.daysInMonth();
    return result.text();
}

Value monthsBetween(const Arguments& arguments) {
    const Moment one = Moment::from(arguments, 0);
    const Moment other = Moment::from(arguments, 1);
    const bool whole = one.day == other.day || (one.day == one.daysInMonth() && other.day == other.daysInMonth());
    const int64_t rest = (one.day - other.day) * microsPerDay + one.sinceMidnight - other.sinceMidnight;
    return static_cast<double>(one.monthNumber() - other.monthNumber()) +
           (whole ? 0 : static_cast<double>(rest) / (31 * microsPerDay));
}

Value lastDay(const Arguments& arguments) {
    const Moment moment = Moment::from(arguments, 0);
    return Moment{moment.year, moment.month, moment.daysInMonth()}.text().substr(0, 10);
}

Value makeDate(const Arguments& arguments) {
    const auto part = [&](size_t index) {
        return static_cast<int>(std::clamp<int64_t>(arguments.integer(index), -1, 10'000));
    };
    return Moment{part(0), part(1), part(2)}.text().substr(0, 10);
}

/// rs_time_zone(time, zone, toWallClock): an instant as the zone's clocks show it, or the reverse.
Value timeZone(const Arguments& arguments) {
    const QTimeZone zone(sameName(arguments.text(1), "utc") ? "UTC" : QByteArrayView(arguments.text(1)).toByteArray());
    if (!zone.isValid())
        throw InputError(fmt::format("'{}' is not the name of a time zone.", arguments.text(1).substr(0, 60)));
    const int64_t micros = Moment::from(arguments, 0).micros();
    const auto offsetAt = [&](int64_t instant) {
        return zone.offsetFromUtc(QDateTime::fromMSecsSinceEpoch(instant / 1'000, QTimeZone::utc())) * microsPerSecond;
    };
    return Moment::at(arguments.integer(2) != 0 ? micros + offsetAt(micros)
                                                : micros - offsetAt(micros - offsetAt(micros)))
        .text();
}

constexpr Function functions[]{
    {"rs_now", [](const Arguments& a) -> Value { return Moment::at(a.session().now).text(); }},
    {"rs_micros", [](const Arguments& a) -> Value { return Moment::from(a, 0).micros(); }},
    {"rs_interval", [](const Arguments& a) { return textOf(Interval::of(a.real(0), lengthUnitOf(a, 1))); }},
    {"rs_interval_of", [](const Arguments& a) { return textOf(intervalOf(a, 0)); }},
    {"rs_interval_between",
     [](const Arguments& a) { return textOf(Interval{0, a.integer(0) / microsPerDay, a.integer(0) % microsPerDay}); }},
    {"rs_scale_interval", [](const Arguments& a) { return textOf(intervalOf(a, 0).scaled(a.real(1))); }},
    {"rs_add_intervals", [](const Arguments& a) { return textOf((intervalOf(a, 0) + intervalOf(a, 1)).scaled(1)); }},
    {"rs_shift", shift},
    {"rs_extract", extract},
    {"rs_extract_interval", extractFromInterval},
    {"rs_truncate", truncate},
    {"rs_boundaries", boundaries},
    {"rs_whole_units", wholeUnits},
    {"rs_age", age},
    {"rs_add_months", addMonths},
    {"rs_months_between", monthsBetween},
    {"rs_last_day", lastDay},
    {"rs_make_date", makeDate},
    {"rs_time_zone", timeZone},
};

} // namespace

std::span<const Function> timeFunctions() {
    return functions;
}

} // namespace rowsmith::hooks
