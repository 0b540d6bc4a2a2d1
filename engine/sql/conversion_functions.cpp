#include "engine/sql/fixed.h"
#include "engine/sql/hook.h"
#include "model/collation.h"
#include "model/decimal.h"
#include "model/error.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace rowsmith::hooks {
namespace {

using enum TypeKind;

std::optional<Value> toTime(const Arguments& arguments, const Value& value, TypeKind kind) {
    const auto* text = std::get_if<std::string>(&value);
    auto time = text ? query::readTime(*text, kind) : std::nullopt;
    if (time && kind == Date)
        time->resize(10);
    if (!time && arguments.in(Dialect::MySql))
        return Value();
    return time;
}

std::optional<Value> toNumber(const Arguments& arguments, Value value, const Type& type) {
    if (auto* text = std::get_if<std::string>(&value); text && !Decimal::parse(*text)) {
        if (!arguments.in(Dialect::MySql))
            return fitValue(value, type);
        *text = query::leadingNumber(*text);
    }
    if (const auto* real = std::get_if<double>(&value); real && std::isfinite(*real) && type.kind != Double) {
        if (type.isInteger())
            value = fmt::format("{:.0f}", arguments.in(Dialect::SqlServer) ? std::trunc(*real) : *real);
        else if (arguments.likePostgreSql())
            value = fmt::format("{:.15g}", *real);
    }
    if (type.kind == TypeKind::Decimal)
        return Fixed::parse(displayText(value)).text();
    if (const auto* integer = std::get_if<int64_t>(&value); integer && type.kind == Double)
        return static_cast<double>(*integer);
    if (auto* text = std::get_if<std::string>(&value); text && type.isInteger() && !arguments.in(Dialect::PostgreSql))
        *text = Fixed::parse(*text)
                    .rescaled(0, arguments.in(Dialect::MySql) ? query::Rounding::TowardZero : query::Rounding::HalfAway)
                    .text();
    else if (text && type.kind == Double)
        *text = Decimal::parse(*text)->text();
    return fitValue(value, type);
}

std::optional<Value> converted(const Arguments& arguments, const Type& type) {
    const Value value = arguments.value(0);
    if (type.isTemporal())
        return toTime(arguments, value, type.kind);
    if (type.isNumber() && !std::holds_alternative<Blob>(value))
        return toNumber(arguments, value, type);
    if ((type.kind == Text || type.kind == Json) && std::holds_alternative<Blob>(value))
        return std::get<Blob>(value).bytes;
    return fitValue(value, type);
}

std::string shown(const Arguments& arguments) {
    return displayText(arguments.value(0)).substr(0, 60);
}

/// rs_cast(value, TypeKind)
Value cast(const Arguments& arguments) {
    const Type type{static_cast<TypeKind>(arguments.integer(1))};
    if (auto value = converted(arguments, type))
        return std::move(*value);
    throw InputError(fmt::format("'{}' is not a valid {}.", shown(arguments), typeName(type)));
}

/// rs_decimal_text(decimal, scale): as the source prints it.
Value decimalText(const Arguments& arguments) {
    const Fixed number = Fixed::parse(arguments.text(0));
    if (arguments.in(Dialect::Oracle)) {
        std::string text = Decimal::parse(number.text())->text();
        const size_t zero = text.starts_with('-') ? 1 : 0;
        return text.compare(zero, 2, "0.") == 0 ? text.erase(zero, 1) : text;
    }
    const int scale = static_cast<int>(arguments.integer(1));
    return (scale < 0 || arguments.likePostgreSql() ? number : number.rescaled(scale)).text();
}

size_t characterCount(std::string_view text) {
    return std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; });
}

/// Brings the value within what the column declares, or says why it is not.
std::string_view misfit(Value& value, const Column& column) {
    const Type& type = column.type;
    auto* text = std::get_if<std::string>(&value);
    if (type.isUnsigned && type.isNumber() && displayText(value).starts_with('-'))
        return "is negative";
    if (type.kind == TypeKind::Decimal && type.precision > 0 && type.scale >= 0) {
        const auto number = Decimal::parse(*text).value();
        return !number.digits.empty() && number.exponent > type.precision - type.scale ? "is out of range" : "";
    }
    if (const auto* blob = std::get_if<Blob>(&value); blob && type.length > 0 && std::ssize(blob->bytes) > type.length)
        return "is too long";
    if (text && !type.labels.empty()) {
        const auto label = std::ranges::find_if(
            type.labels, [&](const std::string& each) { return compareText(each, *text, column.collation) == 0; });
        if (label == type.labels.end())
            return "is not among the labels";
        *text = *label;
    } else if (text && type.kind == Text && type.length > 0) {
        // Spaces beyond the length are dropped without complaint.
        size_t count = characterCount(*text);
        for (; count > size_t(type.length) && text->ends_with(' '); --count)
            text->pop_back();
        return count > size_t(type.length) ? "is too long" : "";
    }
    return "";
}

/// rs_store(value, table, column): the value as that column would hold it.
Value store(const Arguments& arguments) {
    const Table& table = arguments.session().schema->tables.at(arguments.integer(1));
    const Column& column = table.columns.at(arguments.integer(2));
    const auto refusal = [&](std::string_view why) {
        return InputError(fmt::format("The value '{}' {} for {}.{}.", shown(arguments), why, table.name, column.name));
    };
    std::optional<Value> value = arguments.isNull(0) ? Value() : converted(arguments, column.type);
    if (value && isNull(*value)) {
        if (!arguments.isNull(0))
            throw refusal("is not valid");
        if (!column.nullable && !column.generated)
            throw InputError(fmt::format("{}.{} cannot be NULL.", table.name, column.name));
        return {};
    }
    if (value && column.type.kind == TypeKind::Decimal) {
        const Fixed number = Fixed::parse(std::get<std::string>(*value));
        value = fitValue((column.type.scale < 0 ? number : number.rescaled(column.type.scale)).text(), column.type);
    }
    if (!value)
        throw refusal(column.type.isNumber() && Decimal::parse(shown(arguments)) ? "is out of range" : "is not valid");
    // SQLite does not hold a column to its declared size, and a diagram's sizes are only a guide.
    const bool strict = !arguments.in(Dialect::Sqlite) && !arguments.in(Dialect::Generic);
    if (const std::string_view why = strict ? misfit(*value, column) : ""; !why.empty())
        throw refusal(why);
    return std::move(*value);
}

Value unhex(const Arguments& arguments) {
    const auto bytes = fromHex((arguments.text(0).size() % 2 == 1 ? "0" : "") + std::string(arguments.text(0)));
    return bytes ? Value(Blob{*bytes}) : Value();
}

constexpr Function functions[]{
    {"rs_cast", cast},
    {"rs_decimal_text", decimalText},
    {"rs_store", store, Function::Kind::SeesNull},
    {"rs_unhex", unhex},
};

} // namespace

std::span<const Function> conversionFunctions() {
    return functions;
}

} // namespace rowsmith::hooks
