#include "engine/sql/interval.h"

#include "model/temporal.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace rowsmith::hooks {
namespace {

constexpr int64_t daysPerMonth = 30;
constexpr double longestPart = 50'000.0 * 365 * microsPerDay;

bool isLetter(char c) {
    return c >= 'a' && c <= 'z';
}

void skipSpaces(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(" ,@"), text.size()));
}

std::optional<double> takeNumber(std::string_view& text) {
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, std::chars_format::fixed);
    text.remove_prefix(end - text.data());
    return error == std::errc() ? std::optional(number) : std::nullopt;
}

/// The rest of "04:05:06", whose hours have been read.
std::optional<Interval> takeClock(double hours, std::string_view& text) {
    double seconds = std::abs(hours) * 3600;
    for (int unit = 60; unit > 0 && text.starts_with(':'); unit /= 60) {
        text.remove_prefix(1);
        const auto number = takeNumber(text);
        if (!number)
            return std::nullopt;
        seconds += *number * unit;
    }
    return Interval::of(std::copysign(seconds, hours), Unit::Second);
}

} // namespace

std::optional<Unit> unitNamed(std::string_view name) {
    static constexpr std::array<std::string_view, 19> names{" microsecond microseconds us usec mcs ",
                                                            " millisecond milliseconds ms msec ",
                                                            " second seconds sec secs s ss ",
                                                            " minute minutes min mins mi n ",
                                                            " hour hours hr hrs h hh hh24 ",
                                                            " day days d dd ddd j ",
                                                            " week weeks w wk ww ",
                                                            " month months mon mons mm m ",
                                                            " quarter quarters q qq ",
                                                            " year years yr yrs y yy yyyy ",
                                                            " decade decades ",
                                                            " century centuries ",
                                                            " doy dayofyear dy ",
                                                            " dow ",
                                                            " isodow ",
                                                            " weekday dw ",
                                                            " isoweek iso_week isowk isoww iw ",
                                                            " isoyear ",
                                                            " epoch "};
    const std::string word = " " + asciiLower(name) + " ";
    const auto* found =
        std::ranges::find_if(names, [&](std::string_view list) { return list.find(word) != std::string_view::npos; });
    return found == names.end() ? std::nullopt : std::optional(static_cast<Unit>(found - names.begin()));
}

int64_t microsIn(Unit unit) {
    static constexpr std::array<int64_t, 7> sizes{
        1, 1'000, microsPerSecond, 60 * microsPerSecond, 3'600 * microsPerSecond, microsPerDay, 7 * microsPerDay};
    return unit <= Unit::Week ? sizes.at(static_cast<size_t>(unit)) : 0;
}

int64_t monthsIn(Unit unit) {
    static constexpr std::array<int64_t, 5> sizes{1, 3, 12, 120, 1'200};
    return unit >= Unit::Month && unit <= Unit::Century
               ? sizes.at(static_cast<size_t>(unit) - static_cast<size_t>(Unit::Month))
               : 0;
}

std::optional<Interval> Interval::of(double count, Unit unit) {
    if (unit > Unit::Century)
        return std::nullopt;
    const bool inDays = unit == Unit::Day || unit == Unit::Week;
    return Interval{monthsIn(unit), inDays ? microsIn(unit) / microsPerDay : 0, inDays ? 0 : microsIn(unit)}.scaled(
        count);
}

std::optional<Interval> Interval::scaled(double factor) const {
    const auto times = [&](int64_t part) { return static_cast<long double>(part) * factor; };
    if (!(std::max({std::abs(times(months)) * daysPerMonth * microsPerDay, std::abs(times(days)) * microsPerDay,
                    std::abs(times(micros))}) < longestPart))
        return std::nullopt;
    const auto wholeMonths = static_cast<int64_t>(static_cast<double>(times(months)));
    const long double spareDays = std::round((times(months) - wholeMonths) * daysPerMonth * 1e6) / 1e6;
    const long double allDays = static_cast<double>(times(days)) + spareDays;
    const auto wholeDays = static_cast<int64_t>(allDays);
    return Interval{wholeMonths, wholeDays, std::llrint(times(micros) + (allDays - wholeDays) * microsPerDay)};
}

std::optional<Interval> Interval::parse(std::string_view written) {
    const std::string lower = asciiLower(written);
    std::string_view text = lower;
    const bool iso = text.starts_with('p');
    const bool ago = text.ends_with(" ago");
    text = text.substr(iso ? 1 : 0, text.size() - (ago ? 4 : 0));
    bool inClock = !iso;
    std::optional<Interval> total;
    for (skipSpaces(text); !text.empty(); skipSpaces(text)) {
        if (iso && text.starts_with('t')) {
            inClock = true;
            text.remove_prefix(1);
        }
        const auto count = takeNumber(text);
        if (!count)
            return std::nullopt;
        std::optional<Interval> part;
        if (text.starts_with(':')) {
            part = takeClock(*count, text);
        } else {
            skipSpaces(text);
            const std::string_view name =
                text.substr(0, iso ? 1 : std::ranges::find_if_not(text, isLetter) - text.begin());
            text.remove_prefix(name.size());
            // A bare number is days before a clock reading, and seconds at the end.
            const auto unit = name.empty()             ? text.empty() ? Unit::Second : Unit::Day
                              : name == "m" && inClock ? Unit::Minute
                                                       : unitNamed(name);
            part = unit ? of(*count, *unit) : std::nullopt;
        }
        total = part ? (total.value_or(Interval()) + *part).scaled(1) : std::nullopt;
        if (!total)
            return std::nullopt;
    }
    return total && ago ? total->scaled(-1) : total;
}

std::string Interval::text() const {
    std::string text;
    bool afterNegative = false;
    for (const auto& [count, name] : {std::pair(months / 12, "year"), {months % 12, "mon"}, {days, "day"}}) {
        if (count == 0)
            continue;
        text += fmt::format("{}{} {}{} ", afterNegative && count > 0 ? "+" : "", count, name, count == 1 ? "" : "s");
        afterNegative = count < 0;
    }
    if (micros == 0 && !text.empty())
        return text.substr(0, text.size() - 1);
    const int64_t size = std::abs(micros);
    return text + fmt::format("{}{:02}{}",
                              micros < 0      ? "-"
                              : afterNegative ? "+"
                                              : "",
                              size / microsIn(Unit::Hour),
                              formatTemporal(size % microsIn(Unit::Hour), TypeKind::Time).substr(2));
}

int64_t Interval::length() const {
    return (months * daysPerMonth + days) * microsPerDay + micros;
}

} // namespace rowsmith::hooks
