#include "model/value.h"

#include "model/collation.h"
#include "model/decimal.h"
#include "model/temporal.h"

#include <QByteArray>
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

namespace rowsmith {
namespace {

template <typename Number>
std::optional<Number> parseWhole(std::string_view text) {
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::optional<Decimal> toDecimal(const Value& value) {
    const auto* text = std::get_if<std::string>(&value);
    return text ? Decimal::parse(*text) : Decimal::parse(displayText(value));
}

std::optional<int64_t> toInteger(const Value& value) {
    if (const auto* integer = std::get_if<int64_t>(&value))
        return *integer;
    if (const auto* text = std::get_if<std::string>(&value)) {
        if (const auto plain = parseWhole<int64_t>(*text))
            return plain;
    }
    const auto number = toDecimal(value);
    return number ? parseWhole<int64_t>(number->text()) : std::nullopt;
}

template <typename Narrow>
std::optional<Value> fitInteger(const Value& value) {
    const auto integer = toInteger(value);
    return integer && std::in_range<Narrow>(*integer) ? std::optional<Value>(*integer) : std::nullopt;
}

std::optional<Value> fitBoolean(const Value& value) {
    if (const auto* text = std::get_if<std::string>(&value)) {
        static constexpr std::array words{"false", "true", "f", "t", "no", "yes", "n", "y", "off", "on"};
        const auto* word = std::ranges::find_if(words, [&](const char* each) { return sameName(each, *text); });
        if (word != words.end())
            return int64_t{(word - words.begin()) % 2};
    }
    const auto integer = toInteger(value);
    return integer == 0 || integer == 1 ? std::optional<Value>(*integer) : std::nullopt;
}

std::optional<Value> fitDouble(const Value& value) {
    std::optional<double> number;
    if (const auto* real = std::get_if<double>(&value)) {
        number = *real;
    } else if (const auto* integer = std::get_if<int64_t>(&value)) {
        if (static_cast<long double>(static_cast<double>(*integer)) == static_cast<long double>(*integer))
            number = static_cast<double>(*integer);
    } else if (const auto* text = std::get_if<std::string>(&value)) {
        number = parseWhole<double>(std::string_view(*text).substr(text->starts_with('+') ? 1 : 0));
    }
    // Adding 0 turns -0 into 0, which SQL calls equal but a key would keep apart.
    return number && !std::isnan(*number) ? std::optional<Value>(*number + 0.0) : std::nullopt;
}

std::optional<Value> fitUuid(std::string text) {
    std::erase_if(text, [](char c) { return c == '-' || c == '{' || c == '}'; });
    if (text.size() != 32 || !fromHex(text))
        return std::nullopt;
    for (const size_t position : {20, 16, 12, 8})
        text.insert(position, 1, '-');
    return asciiLower(text);
}

} // namespace

std::optional<Value> fitValue(const Value& value, const Type& type) {
    const auto* text = std::get_if<std::string>(&value);
    if (isNull(value))
        return value;
    if (const auto* blob = std::get_if<Blob>(&value)) {
        if (type.kind == TypeKind::Uuid)
            return fitUuid(toHex(blob->bytes));
        return type.kind == TypeKind::Binary ? std::optional(value) : std::nullopt;
    }
    switch (type.kind) {
    case TypeKind::Boolean:
        return fitBoolean(value);
    case TypeKind::SmallInt:
        return fitInteger<int16_t>(value);
    case TypeKind::Integer:
        return fitInteger<int32_t>(value);
    case TypeKind::BigInt:
        return fitInteger<int64_t>(value);
    case TypeKind::Decimal:
        if (const auto number = toDecimal(value); number && (type.scale < 0 || number->scale() <= type.scale))
            return number->text(type.scale);
        return std::nullopt;
    case TypeKind::Double:
        return fitDouble(value);
    case TypeKind::Text:
    case TypeKind::Json:
        return displayText(value);
    case TypeKind::Binary:
        return Blob{displayText(value)};
    case TypeKind::Date:
    case TypeKind::Time:
    case TypeKind::Timestamp:
        if (const auto micros = text ? parseTemporal(*text, type.kind) : std::nullopt)
            return formatTemporal(*micros, type.kind);
        return std::nullopt;
    case TypeKind::Uuid:
        return text ? fitUuid(*text) : std::nullopt;
    }
    return std::nullopt;
}

std::weak_ordering compareValues(const Value& one, const Value& other, const Type& type, const Collation& collation) {
    const auto* left = std::get_if<std::string>(&one);
    const auto* right = std::get_if<std::string>(&other);
    if (left && right && type.kind == TypeKind::Decimal)
        return Decimal::parse(*left) <=> Decimal::parse(*right);
    if (left && right && type.kind == TypeKind::Text)
        return compareText(*left, *right, collation);
    if (one == other)
        return std::weak_ordering::equivalent;
    return one < other ? std::weak_ordering::less : std::weak_ordering::greater;
}

std::string displayText(const Value& value) {
    if (const auto* text = std::get_if<std::string>(&value))
        return *text;
    if (const auto* integer = std::get_if<int64_t>(&value))
        return std::to_string(*integer);
    if (const auto* real = std::get_if<double>(&value))
        return fmt::format("{}", *real);
    if (const auto* blob = std::get_if<Blob>(&value))
        return "0x" + toHex(blob->bytes);
    return "NULL";
}

void appendMatchKey(std::string& key, const Value& value, const Collation& collation) {
    const auto appendRaw = [&](auto number) { key.append(reinterpret_cast<const char*>(&number), sizeof number); };
    const auto appendSized = [&](std::string_view bytes) {
        appendRaw(static_cast<uint32_t>(bytes.size()));
        key += bytes;
    };
    key += static_cast<char>(value.index());
    if (const auto* integer = std::get_if<int64_t>(&value))
        appendRaw(*integer);
    else if (const auto* real = std::get_if<double>(&value))
        appendRaw(*real);
    else if (const auto* blob = std::get_if<Blob>(&value))
        appendSized(blob->bytes);
    else if (const auto* text = std::get_if<std::string>(&value))
        collation.folds() ? appendSized(foldText(*text, collation)) : appendSized(*text);
}

Row project(const Row& row, std::span<const int> columns) {
    Row values;
    values.reserve(columns.size());
    for (const int column : columns)
        values.push_back(row[column]);
    return values;
}

std::string toHex(std::string_view bytes) {
    return QByteArrayView(bytes).toByteArray().toHex().toStdString();
}

std::optional<std::string> fromHex(std::string_view hex) {
    // Qt skips what is not a hex digit, which shows as a short result.
    std::string bytes = QByteArray::fromHex(QByteArrayView(hex).toByteArray()).toStdString();
    const bool whole = bytes.size() * 2 == hex.size() && sameName(toHex(bytes), hex);
    return whole ? std::optional(std::move(bytes)) : std::nullopt;
}

} // namespace rowsmith
