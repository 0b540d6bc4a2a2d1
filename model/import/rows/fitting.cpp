#include "model/import/rows/fitting.h"

#include "model/import/text.h"
#include "model/temporal.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

using enum TypeKind;

bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

/// Whether it is a positive decimal with exactly this scale and no needless zero.
bool isPlainDecimal(std::string_view text, int scale) {
    if (scale <= 0 || std::ssize(text) < scale + 2)
        return false;
    const size_t point = text.size() - scale - 1;
    return text[point] == '.' && (text[0] != '0' || point == 1) &&
           std::ranges::all_of(text.substr(0, point), isDigit) && std::ranges::all_of(text.substr(point + 1), isDigit);
}

bool isFitted(const std::string& text, const Type& type) {
    if (type.kind == Decimal)
        return isPlainDecimal(text, type.scale);
    const bool shaped =
        (type.kind == Date && text.size() == 10) || (type.kind == Timestamp && text.size() == 19 && text[10] == ' ' &&
                                                     text[13] == ':' && text[16] == ':' && isDigit(text[18]));
    return shaped && text[7] == '-' && isDigit(text[8]) && isDigit(text[9]) && parseTemporal(text, type.kind);
}

bool isNegative(const Value& fitted) {
    if (const auto* integer = std::get_if<int64_t>(&fitted))
        return *integer < 0;
    return displayText(fitted).starts_with('-');
}

/// The next type to try, or nothing after the last.
std::optional<Type> stepUp(Type type) {
    if (type.isUnsigned || !type.labels.empty()) {
        type.isUnsigned = false;
        type.labels.clear();
        return type;
    }
    if (type.kind < BigInt)
        return Type{static_cast<TypeKind>(static_cast<int>(type.kind) + 1)};
    if (type.kind == BigInt || type.kind == Double || (type.kind == Decimal && type.scale >= 0))
        return Type{Decimal};
    if (type.kind == Date)
        return Type{Timestamp};
    if (type.kind == Binary)
        return std::nullopt;
    return Type{.kind = type.kind == Text ? Binary : Text, .large = type.large};
}

} // namespace

bool fitInPlace(Value& value, const Type& type) {
    if (auto* text = std::get_if<std::string>(&value)) {
        if (type.kind == Text || type.kind == Json)
            return isUtf8(*text) && (type.labels.empty() || std::ranges::find(type.labels, *text) != type.labels.end());
        if (isFitted(*text, type))
            return true;
    } else if (const auto* integer = std::get_if<int64_t>(&value); integer && *integer >= 0) {
        if (type.kind == BigInt || (type.kind == Integer && *integer <= INT32_MAX))
            return true;
    }
    auto fitted = fitValue(value, type);
    if (!fitted || (type.isUnsigned && isNegative(*fitted)))
        return false;
    if (!type.labels.empty() && std::ranges::find(type.labels, displayText(*fitted)) == type.labels.end())
        return false;
    value = std::move(*fitted);
    return true;
}

Type widerType(const Type& type, const Value& value) {
    Type wider = type;
    Value trial = value;
    for (auto next = stepUp(wider); next; next = stepUp(wider)) {
        wider = std::move(*next);
        if (fitInPlace(trial, wider))
            break;
    }
    return wider;
}

TypeKind ownKind(const Value& value) {
    if (const auto* text = std::get_if<std::string>(&value))
        return isUtf8(*text) ? Text : Binary;
    return std::holds_alternative<int64_t>(value) ? BigInt : std::holds_alternative<double>(value) ? Double : Binary;
}

std::string misfitCause(const Type& declared, const Type& widened) {
    if (widened.kind == Binary)
        return "a value is not UTF-8 text. If the file has another encoding, import it again and name that encoding";
    if (!declared.labels.empty())
        return "a value is not among its labels";
    return fmt::format("a value does not fit {}{}", declared.isUnsigned ? "unsigned " : "", typeName(declared));
}

} // namespace rowsmith
