#include "rules/query/hooks.h"

#include "model/decimal.h"
#include "model/temporal.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::query {
namespace {

constexpr char labelMark = '\x1f';

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

} // namespace

std::string Ordering::name() const {
    if (kind == Kind::Decimal || kind == Kind::Interval)
        return kind == Kind::Decimal ? "rs_decimal" : "rs_interval";
    if (kind == Kind::Text)
        return fmt::format("rs_text{}{:d}{:d}{:d}", static_cast<int>(collation.letterCase), collation.accentBlind,
                           collation.padSpace, collation.linguistic);
    // SQLite ignores the case of a collation's name, and labels may differ in nothing else.
    std::string list;
    for (const std::string& label : labels)
        list += label + labelMark;
    return "rs_labels" + toHex(list);
}

std::optional<Ordering> Ordering::named(std::string_view name) {
    if (name == "rs_decimal" || name == "rs_interval")
        return Ordering{name == "rs_decimal" ? Kind::Decimal : Kind::Interval};
    if (name.starts_with("rs_text") && name.size() == 11)
        return Ordering{
            Kind::Text,
            {"", static_cast<Collation::Case>(name[7] - '0'), name[8] == '1', name[9] == '1', name[10] == '1'}};
    const auto list = name.starts_with("rs_labels") ? fromHex(name.substr(9)) : std::nullopt;
    if (!list)
        return std::nullopt;
    Ordering ordering{Kind::Labels};
    for (size_t at = 0, end = 0; (end = list->find(labelMark, at)) != std::string::npos; at = end + 1)
        ordering.labels.push_back(list->substr(at, end - at));
    return ordering;
}

PatternStart patternStart(std::string_view pattern, std::string_view escape, bool brackets) {
    std::string start;
    while (!pattern.empty()) {
        if (!escape.empty() && pattern.starts_with(escape) && pattern.size() > escape.size())
            pattern.remove_prefix(escape.size());
        else if (pattern[0] == '%' || pattern[0] == '_' || (brackets && pattern[0] == '['))
            break;
        start += pattern[0];
        pattern.remove_prefix(1);
    }
    return {std::move(start), pattern};
}

std::string sqlLiteral(const Value& value) {
    if (const auto* integer = std::get_if<int64_t>(&value))
        return *integer < 0 ? fmt::format("({})", *integer) : std::to_string(*integer);
    // SQLite's own reading of a fraction can be off in the last bit.
    if (const auto* real = std::get_if<double>(&value))
        return fmt::format("rs_cast('{}', {})", *real, static_cast<int>(TypeKind::Double));
    if (const auto* blob = std::get_if<Blob>(&value))
        return "x'" + toHex(blob->bytes) + "'";
    const auto* text = std::get_if<std::string>(&value);
    if (!text)
        return "NULL";
    if (text->find('\0') != std::string::npos)
        return "CAST(x'" + toHex(*text) + "' AS TEXT)";
    return inQuotes(*text, '\'');
}

std::optional<std::string> readTime(std::string_view text, TypeKind kind) {
    std::string plain(text.substr(0, text.find_last_not_of(' ') + 1));
    plain.erase(0, plain.find_first_not_of(' '));
    if (plain.size() >= 8 && std::all_of(plain.begin(), plain.begin() + 8, isDigit))
        plain.insert(6, "-").insert(4, "-");
    std::ranges::replace(plain, '/', '-');
    if (const auto micros = parseTemporal(plain, kind))
        return formatTemporal(*micros, kind);
    const auto micros = parseTemporal(plain, TypeKind::Timestamp);
    if (!micros)
        return std::nullopt;
    return formatTemporal(*micros, kind == TypeKind::Time ? kind : TypeKind::Timestamp);
}

std::string leadingNumber(std::string_view text) {
    constexpr size_t longest = 400;
    for (size_t length = std::min({text.find_first_not_of(" +-.0123456789eE"), text.size(), longest}); length > 0;
         --length) {
        if (const auto number = Decimal::parse(text.substr(0, length)))
            return number->text();
    }
    return "0";
}

} // namespace rowsmith::query
