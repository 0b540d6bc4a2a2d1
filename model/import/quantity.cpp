#include "model/import/quantity.h"

#include "model/import/text.h"
#include "model/names.h"

#include <QString>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

namespace rowsmith {
namespace {

constexpr auto npos = std::string_view::npos;

bool allDigits(std::string_view text) {
    return text.find_first_not_of("0123456789") == npos;
}

/// Leaves digits, signs, an exponent, commas and points. Every other mark that groups digits becomes a space.
std::string withoutDecoration(std::string_view text) {
    QString plain = QString::fromUtf8(QByteArrayView(text));
    plain.removeIf([](QChar c) { return c.category() == QChar::Symbol_Currency; });
    for (QChar& c : plain) {
        if (c == u'\'' || c == u'’' || c == u'_')
            c = u' ';
        else if (c == u'−')
            c = u'-';
        else if (c >= u'！' && c <= u'～') // Full-width forms.
            c = QChar(c.unicode() - u'！' + u'!');
    }
    plain = plain.simplified();
    if (plain.startsWith(u'(') && plain.endsWith(u')'))
        plain = u'-' + plain.mid(1).chopped(1).trimmed();
    if (plain.size() > 1 && plain.endsWith(u'-'))
        plain = u'-' + plain.chopped(1).trimmed();
    return plain.replace("- ", "-").toStdString();
}

/// The digits, if one kind of mark parts them into threes, or into India's twos and a three.
std::optional<std::string> ungrouped(std::string_view whole) {
    const size_t first = whole.find_first_of(",. ");
    if (first == npos)
        return allDigits(whole) ? std::optional<std::string>(whole) : std::nullopt;
    std::string digits(whole.substr(0, first));
    if (first == 0 || first > 3 || whole[0] == '0')
        return std::nullopt;
    for (size_t at = first; at != npos;) {
        const size_t next = whole.find(whole[first], at + 1);
        const std::string_view group = whole.substr(at + 1, next - at - 1);
        if (group.size() != 3 && (group.size() != 2 || next == npos || whole[first] != ','))
            return std::nullopt;
        digits += group;
        at = next;
    }
    return allDigits(digits) ? std::optional(digits) : std::nullopt;
}

std::optional<double> amount(std::string_view text, LoneMark loneMark) {
    double factor = 1;
    text = trimmed(text);
    if (const size_t unit = text.empty() ? npos : std::string_view("kKmMbB").find(text.back()); unit != npos) {
        factor = std::array{1e3, 1e6, 1e9}[unit / 2];
        text.remove_suffix(1);
        loneMark = LoneMark::Unknown;
    }
    const auto plain = plainNumber(text, loneMark);
    double number = -1;
    if (plain)
        std::from_chars(plain->data(), plain->data() + plain->size(), number);
    return number >= 0 && number * factor <= 1e18 ? std::optional(number * factor) : std::nullopt;
}

std::optional<double> unitSeconds(std::string_view unit) {
    static const std::map<std::string, double, std::less<>> units{
        {"s", 1},    {"sec", 1},   {"second", 1},  {"m", 60},    {"min", 60},    {"minute", 60},
        {"h", 3600}, {"hr", 3600}, {"hour", 3600}, {"d", 86400}, {"day", 86400}, {"week", 604800}};
    std::string name = asciiLower(trimmed(unit));
    if (name.size() > 2 && name.ends_with('s'))
        name.pop_back();
    const auto found = units.find(name);
    return found == units.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

std::optional<std::string> plainNumber(std::string_view text, LoneMark loneMark) {
    const std::string bare = withoutDecoration(text);
    std::string_view rest = bare;
    const bool negative = rest.starts_with('-');
    rest.remove_prefix(negative || rest.starts_with('+') ? 1 : 0);
    const std::string_view exponent = rest.substr(std::min(rest.find_first_of("eE"), rest.size()));
    rest.remove_suffix(exponent.size());
    if (!exponent.empty()) {
        const size_t digits = exponent.find_first_not_of("+-", 1);
        if (digits > 2 || !allDigits(exponent.substr(digits)))
            return std::nullopt;
    }
    size_t point = rest.find_last_of(",.");
    if (point != npos && rest.find(rest[point]) != point) {
        point = npos;
    } else if (point != npos && point == rest.find_first_of(",. ") && exponent.empty() && ungrouped(rest)) {
        if (loneMark == LoneMark::Unknown && rest[point] == ',')
            return std::nullopt;
        if (loneMark == LoneMark::Groups || (rest[point] == ',') != (loneMark == LoneMark::DecimalComma))
            point = npos;
    }
    const auto whole = ungrouped(rest.substr(0, point));
    const std::string_view fraction = point == npos ? "" : rest.substr(point + 1);
    if (!whole || !allDigits(fraction) || (whole->empty() && fraction.empty()))
        return std::nullopt;
    return (negative ? "-" : "") + *whole + (fraction.empty() ? "" : ".") + std::string(fraction) +
           std::string(exponent);
}

std::optional<double> parseCount(std::string_view text) {
    return amount(text, LoneMark::Groups);
}

std::optional<double> parseSeconds(std::string_view text) {
    const size_t unitAt = text.find_last_of("0123456789") + 1;
    const auto number = amount(text.substr(0, unitAt), LoneMark::Unknown);
    const auto unit = trimmed(text.substr(unitAt)).empty() ? 1 : unitSeconds(text.substr(unitAt));
    return number && unit ? std::optional(*number * *unit) : std::nullopt;
}

std::optional<double> parseRate(std::string_view text) {
    const size_t slash = text.find('/');
    const size_t per = std::min(slash, text.find(" per "));
    const auto number = amount(text.substr(0, per), LoneMark::DecimalPoint);
    const auto unit = per == npos ? 1 : unitSeconds(text.substr(per + (per == slash ? 1 : 5)));
    return number && unit ? std::optional(*number / *unit) : std::nullopt;
}

} // namespace rowsmith
