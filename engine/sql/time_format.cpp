#include "engine/sql/moment.h"
#include "model/error.h"
#include "model/temporal.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

// Times to and from text, in MySQL's formats ("%Y-%m-%d") and in the pictures of PostgreSQL and Oracle ("YYYY-MM-DD").

namespace rowsmith::hooks {
namespace {

constexpr std::array<std::string_view, 12> monthNames{"January",   "February", "March",    "April",
                                                      "May",       "June",     "July",     "August",
                                                      "September", "October",  "November", "December"};
constexpr std::array<std::string_view, 7> dayNames{"Sunday",   "Monday", "Tuesday", "Wednesday",
                                                   "Thursday", "Friday", "Saturday"};

struct Field {
    enum class Kind { Literal, Number, ShortYear, Hour12, Fraction, MonthName, DayName, Meridian };

    Kind kind = Kind::Literal;
    Unit unit = Unit::Day;
    int width = 0; ///< Digits, or the letters of a short name.
    bool padded = true;
    std::string_view text; ///< As written. A picture's letter case is the name's.
};

struct Code {
    std::string_view spelling;
    Field field;
};

using enum Field::Kind;

// Longer spellings come before those that they start with.
constexpr Code pictureCodes[]{
    {"yyyy", {Number, Unit::Year, 4}},
    {"rrrr", {Number, Unit::Year, 4}},
    {"iyyy", {Number, Unit::IsoYear, 4}},
    {"yy", {ShortYear, Unit::Year, 2}},
    {"rr", {ShortYear, Unit::Year, 2}},
    {"month", {MonthName}},
    {"mon", {MonthName, Unit::Month, 3}},
    {"mm", {Number, Unit::Month, 2}},
    {"day", {DayName}},
    {"dy", {DayName, Unit::Day, 3}},
    {"ddd", {Number, Unit::DayOfYear, 3}},
    {"dd", {Number, Unit::Day, 2}},
    {"d", {Number, Unit::Weekday, 1}},
    {"hh24", {Number, Unit::Hour, 2}},
    {"hh12", {Hour12, Unit::Hour, 2}},
    {"hh", {Hour12, Unit::Hour, 2}},
    {"mi", {Number, Unit::Minute, 2}},
    {"ss", {Number, Unit::Second, 2}},
    {"ms", {Fraction, Unit::Second, 3}},
    {"us", {Fraction, Unit::Second, 6}},
    {"ff3", {Fraction, Unit::Second, 3}},
    {"ff6", {Fraction, Unit::Second, 6}},
    {"ff", {Fraction, Unit::Second, 6}},
    {"am", {Meridian}},
    {"pm", {Meridian}},
    {"q", {Number, Unit::Quarter, 1}},
    {"iw", {Number, Unit::IsoWeek, 2}},
    {"id", {Number, Unit::IsoDayOfWeek, 1}},
};

constexpr Code percentCodes[]{
    {"%Y", {Number, Unit::Year, 4}},
    {"%y", {ShortYear, Unit::Year, 2}},
    {"%m", {Number, Unit::Month, 2}},
    {"%c", {Number, Unit::Month, 2, false}},
    {"%d", {Number, Unit::Day, 2}},
    {"%e", {Number, Unit::Day, 2, false}},
    {"%H", {Number, Unit::Hour, 2}},
    {"%k", {Number, Unit::Hour, 2, false}},
    {"%h", {Hour12, Unit::Hour, 2}},
    {"%I", {Hour12, Unit::Hour, 2}},
    {"%l", {Hour12, Unit::Hour, 2, false}},
    {"%i", {Number, Unit::Minute, 2}},
    {"%s", {Number, Unit::Second, 2}},
    {"%S", {Number, Unit::Second, 2}},
    {"%f", {Fraction, Unit::Second, 6}},
    {"%j", {Number, Unit::DayOfYear, 3}},
    {"%w", {Number, Unit::DayOfWeek, 1}},
    {"%v", {Number, Unit::IsoWeek, 2}},
    {"%x", {Number, Unit::IsoYear, 4}},
    {"%M", {MonthName, Unit::Month, 0, false, "Mo"}},
    {"%b", {MonthName, Unit::Month, 3, false, "Mo"}},
    {"%W", {DayName, Unit::Day, 0, false, "Da"}},
    {"%a", {DayName, Unit::Day, 3, false, "Da"}},
    {"%p", {Meridian, Unit::Hour, 0, false, "AM"}},
    {"%%", {.text = "%"}},
};

bool isLetter(char c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

[[noreturn]] void refuseFormat(std::string_view rest) {
    throw InputError(fmt::format("The time format cannot be run from '{}' on.", rest.substr(0, 20)));
}

std::vector<Field> readPercents(std::string_view format) {
    std::vector<Field> fields;
    for (; !format.empty(); format.remove_prefix(format[0] == '%' ? 2 : 1)) {
        const auto* code = std::ranges::find(percentCodes, format.substr(0, 2), &Code::spelling);
        if (format.starts_with("%T") || format.starts_with("%r"))
            std::ranges::copy(readPercents(format[1] == 'T' ? "%H:%i:%s" : "%h:%i:%s %p"), std::back_inserter(fields));
        else if (code != std::end(percentCodes) || format[0] != '%')
            fields.push_back(format[0] == '%' ? code->field : Field{.text = format.substr(0, 1)});
        else
            refuseFormat(format);
    }
    return fields;
}

/// FM stops padding: for one field in PostgreSQL, and until the next FM in Oracle.
std::vector<Field> readPicture(std::string_view picture, bool oracle) {
    std::vector<Field> fields;
    for (bool padded = true; !picture.empty();) {
        const auto* code = std::ranges::find_if(pictureCodes, [&](const Code& each) {
            return sameName(picture.substr(0, each.spelling.size()), each.spelling);
        });
        size_t length = 1;
        if (sameName(picture.substr(0, 2), "fm")) {
            padded = !padded;
            length = 2;
        } else if (code != std::end(pictureCodes)) {
            length = code->spelling.size();
            fields.push_back(
                {code->field.kind, code->field.unit, code->field.width, padded, picture.substr(0, length)});
            padded |= !oracle;
        } else if (picture[0] == '"') {
            length = std::min(picture.find('"', 1), picture.size() - 1) + 1;
            fields.push_back({.text = picture.substr(1, length - 2)});
        } else if (!isLetter(picture[0])) {
            fields.push_back({.text = picture.substr(0, 1)});
        } else {
            refuseFormat(picture);
        }
        picture.remove_prefix(length);
    }
    return fields;
}

std::string nameText(std::string_view name, const Field& field) {
    std::string text = asciiLower(field.width > 0 ? name.substr(0, field.width) : name);
    for (size_t i = 0; i < text.size(); ++i)
        text[i] = field.text[std::min<size_t>(i, 1)] <= 'Z' ? static_cast<char>(text[i] - 'a' + 'A') : text[i];
    return field.padded && field.width == 0 && field.kind != Meridian ? fmt::format("{:9}", text) : text;
}

Value written(const Moment& moment, const std::vector<Field>& fields) {
    std::string text;
    for (const Field& field : fields) {
        const int64_t number = moment.field(field.unit);
        if (field.kind == Literal)
            text += field.text;
        else if (field.kind == MonthName)
            text += nameText(monthNames.at(moment.month - 1), field);
        else if (field.kind == DayName)
            text += nameText(dayNames.at(moment.field(Unit::DayOfWeek)), field);
        else if (field.kind == Meridian)
            text += nameText(moment.field(Unit::Hour) < 12 ? "am" : "pm", field);
        else if (field.kind == Fraction)
            text += fmt::format("{:06}", moment.sinceMidnight % microsPerSecond).substr(0, field.width);
        else
            text += fmt::format("{:0{}}",
                                field.kind == ShortYear ? number % 100
                                : field.kind == Hour12  ? (number + 11) % 12 + 1
                                                        : number,
                                field.padded ? field.width : 1);
    }
    return text;
}

/// The position among `names` of the word that starts the text.
std::optional<int> takeName(std::string_view& text, std::span<const std::string_view> names) {
    const std::string_view word = text.substr(0, std::ranges::find_if_not(text, isLetter) - text.begin());
    text.remove_prefix(word.size());
    const auto found = std::ranges::find_if(
        names, [&](std::string_view name) { return sameName(name, word) || sameName(name.substr(0, 3), word); });
    return found == names.end() ? std::nullopt : std::optional(static_cast<int>(found - names.begin()));
}

bool takeField(std::string_view& text, const Field& field, Moment& moment) {
    static constexpr std::array<std::string_view, 2> halves{"am", "pm"};
    if (field.kind == Literal) {
        // Any punctuation stands for any other.
        for (const char c : field.text)
            text.remove_prefix(!text.empty() && (text[0] == c || !std::isalnum(text[0] & 0x7F)) ? 1 : 0);
        return true;
    }
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    if (field.kind >= MonthName) {
        const auto index = field.kind == MonthName ? takeName(text, monthNames)
                           : field.kind == DayName ? takeName(text, dayNames)
                                                   : takeName(text, halves);
        moment.month = field.kind == MonthName ? index.value_or(0) + 1 : moment.month;
        moment.sinceMidnight += field.kind == Meridian ? index.value_or(0) * microsPerDay / 2 : 0;
        return index.has_value();
    }
    unsigned number = 0;
    const std::string_view start = text.substr(0, field.width);
    const auto [end, error] = std::from_chars(start.data(), start.data() + start.size(), number);
    for (auto digits = end - text.data(); field.kind == Fraction && digits < 6; ++digits)
        number *= 10;
    text.remove_prefix(end - text.data());
    const int value = static_cast<int>(number);
    if (field.kind == Fraction)
        moment.sinceMidnight += value;
    else if (field.unit <= Unit::Hour)
        moment.sinceMidnight += (field.kind == Hour12 ? value % 12 : value) * microsIn(field.unit);
    else if (field.unit == Unit::Year)
        moment.year = field.kind == ShortYear ? value + (value < 70 ? 2000 : 1900) : value;
    else if (field.unit == Unit::Month || field.unit == Unit::Day)
        (field.unit == Unit::Day ? moment.day : moment.month) = value;
    else
        refuseFormat(field.text);
    return error == std::errc() && (field.kind == Fraction || field.unit > Unit::Hour || value < 60);
}

Value parsed(const Arguments& arguments, const std::vector<Field>& fields) {
    std::string_view text = arguments.text(0);
    Moment moment{1};
    const bool read =
        std::ranges::all_of(fields, [&](const Field& field) { return text.empty() || takeField(text, field, moment); });
    if (read && moment.valid() && !arguments.text(0).empty())
        return moment.text();
    if (arguments.in(Dialect::MySql))
        return {};
    throw InputError(fmt::format("'{}' is not a time in the format '{}'.", arguments.text(0).substr(0, 60),
                                 arguments.text(1).substr(0, 60)));
}

std::vector<Field> pictureOf(const Arguments& arguments) {
    return readPicture(arguments.text(1), arguments.in(Dialect::Oracle));
}

constexpr Function functions[]{
    {"rs_format_percent", [](const Arguments& a) { return written(Moment::from(a, 0), readPercents(a.text(1))); }},
    {"rs_format_picture", [](const Arguments& a) { return written(Moment::from(a, 0), pictureOf(a)); }},
    {"rs_parse_percent", [](const Arguments& a) { return parsed(a, readPercents(a.text(1))); }},
    {"rs_parse_picture", [](const Arguments& a) { return parsed(a, pictureOf(a)); }},
};

} // namespace

std::span<const Function> timeFormatFunctions() {
    return functions;
}

} // namespace rowsmith::hooks
