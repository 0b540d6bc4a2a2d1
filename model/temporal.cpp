#include "model/temporal.h"

#include <chrono>

namespace rowsmith {
namespace {

using namespace std::chrono;

constexpr int64_t microsPerMinute = 60 * microsPerSecond;

class TimeReader {
public:
    explicit TimeReader(std::string_view text) : rest_(text) {}

    bool finished() const { return valid_ && rest_.empty(); }

    bool take(std::string_view word) {
        const bool found = rest_.starts_with(word);
        if (found)
            rest_.remove_prefix(word.size());
        return found;
    }

    int64_t date() {
        const year y{number(4, 9999)};
        expect("-");
        const month m(number(2, 12));
        expect("-");
        const year_month_day result{y, m, day(number(2, 31))};
        valid_ &= result.ok();
        return sys_days(result).time_since_epoch().count() * microsPerDay;
    }

    int64_t timeOfDay() {
        int64_t micros = number(2, 23) * 60 * microsPerMinute;
        expect(":");
        micros += number(2, 59) * microsPerMinute;
        if (take(":"))
            micros += number(2, 59) * microsPerSecond;
        if (take(".")) {
            for (int64_t unit = microsPerSecond / 10; atDigit(); unit /= 10)
                micros += number(1, unit > 0 ? 9 : 0) * unit;
        }
        return micros;
    }

    int64_t offset() {
        take(" ");
        if (rest_.empty() || take("Z") || take("UTC"))
            return 0;
        const int64_t sign = take("-") ? -1 : 1;
        if (sign > 0)
            expect("+");
        int64_t micros = number(2, 23) * 60 * microsPerMinute;
        if (take(":") || atDigit())
            micros += number(2, 59) * microsPerMinute;
        if (take(":"))
            micros += number(2, 59) * microsPerSecond;
        return sign * micros;
    }

private:
    bool atDigit() const { return !rest_.empty() && rest_.front() >= '0' && rest_.front() <= '9'; }

    void expect(std::string_view word) { valid_ &= take(word); }

    int number(int width, int largest) {
        int value = 0;
        int read = 0;
        for (; read < width && atDigit(); ++read) {
            value = value * 10 + (rest_.front() - '0');
            rest_.remove_prefix(1);
        }
        valid_ &= (width == 4 ? read == width : read > 0) && value <= largest;
        return value;
    }

    std::string_view rest_;
    bool valid_ = true;
};

void appendDigits(std::string& text, int64_t number, int width) {
    text.append(width, '0');
    for (auto digit = text.end(); width-- > 0; number /= 10)
        *--digit = static_cast<char>('0' + number % 10);
}

} // namespace

std::optional<int64_t> parseTemporal(std::string_view text, TypeKind kind) {
    constexpr int64_t earliest = sys_days(year(0) / 1 / 1).time_since_epoch().count() * microsPerDay;
    constexpr int64_t latest = sys_days(year(10000) / 1 / 1).time_since_epoch().count() * microsPerDay - 1;
    TimeReader reader(text);
    int64_t micros = kind == TypeKind::Time ? reader.timeOfDay() : reader.date();
    if (kind != TypeKind::Time && (reader.take(" ") || reader.take("T"))) {
        micros += reader.timeOfDay();
        micros -= reader.offset();
    }
    if (!reader.finished() || micros < earliest || micros > latest)
        return std::nullopt;
    if (kind == TypeKind::Date && micros % microsPerDay != 0)
        return std::nullopt;
    return micros;
}

std::string formatTemporal(int64_t micros, TypeKind kind) {
    const sys_time<microseconds> instant{microseconds(micros)};
    const sys_days midnight = floor<days>(instant);
    std::string text;
    if (kind != TypeKind::Time) {
        const year_month_day date(midnight);
        text.reserve(kind == TypeKind::Date ? 10 : 19);
        appendDigits(text, static_cast<int>(date.year()), 4);
        appendDigits(text += '-', static_cast<unsigned>(date.month()), 2);
        appendDigits(text += '-', static_cast<unsigned>(date.day()), 2);
        if (kind == TypeKind::Date)
            return text;
        text += ' ';
    }
    const hh_mm_ss time(instant - midnight);
    appendDigits(text, time.hours().count(), 2);
    appendDigits(text += ':', time.minutes().count(), 2);
    appendDigits(text += ':', time.seconds().count(), 2);
    if (time.subseconds().count() != 0) {
        appendDigits(text += '.', time.subseconds().count(), 6);
        text.resize(text.find_last_not_of('0') + 1);
    }
    return text;
}

std::string isoTimestamp(std::string fitted) {
    fitted.at(10) = 'T';
    return fitted + 'Z';
}

} // namespace rowsmith
