#include "engine/sql/fixed.h"
#include "engine/sql/hook.h"
#include "model/decimal.h"
#include "model/error.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace rowsmith::hooks {
namespace {

using query::Rounding;

constexpr int largestScale = 1'000;
constexpr int64_t mostRecursionSteps = 5'000'000;

Fixed number(const Arguments& arguments, size_t index) {
    return Fixed::parse(arguments.text(index));
}

Value dividedByZero(const Arguments& arguments) {
    if (arguments.in(Dialect::MySql) || arguments.in(Dialect::Sqlite))
        return {};
    throw InputError("Division by zero.");
}

/// A number's first digit and that digit's place, in base 10^width.
std::pair<int, int> leadingDigit(const Fixed& value, int width) {
    const Decimal decimal = Decimal::parse(value.text()).value();
    if (decimal.digits.empty())
        return {0, 0};
    const int place = static_cast<int>(std::floor((decimal.exponent - 1.0) / width));
    return {std::stoi((decimal.digits + "000").substr(0, decimal.exponent - place * width)), place};
}

/// As select_div_scale in PostgreSQL's numeric.c: at least 16 significant digits, judged in base 10,000.
int postgreSqlScale(const Fixed& dividend, const Fixed& divisor) {
    const auto [first, firstPlace] = leadingDigit(dividend, 4);
    const auto [second, secondPlace] = leadingDigit(divisor, 4);
    const int place = firstPlace - secondPlace - (first <= second ? 1 : 0);
    return std::clamp(std::max({16 - place * 4, dividend.scale, divisor.scale}), 0, largestScale);
}

/// Oracle's NUMBER holds 20 digits in base 100.
int oracleScale(const Fixed& dividend, const Fixed& divisor) {
    const Fixed rough = dividend.dividedBy(divisor, postgreSqlScale(dividend, divisor), Rounding::TowardZero);
    return std::clamp(38 - 2 * leadingDigit(rough, 2).second, 0, largestScale);
}

/// rs_divide(a, b, scale) cuts the quotient at that scale. With -1 it rounds where the dialect does.
Value divide(const Arguments& arguments) {
    const Fixed dividend = number(arguments, 0);
    const Fixed divisor = number(arguments, 1);
    if (divisor.units == 0)
        return dividedByZero(arguments);
    if (const int scale = static_cast<int>(arguments.integer(2)); scale >= 0)
        return dividend.dividedBy(divisor, scale, Rounding::TowardZero).text();
    const int scale = arguments.in(Dialect::MySql)    ? dividend.scale + 4
                      : arguments.in(Dialect::Oracle) ? oracleScale(dividend, divisor)
                                                      : postgreSqlScale(dividend, divisor);
    return dividend.dividedBy(divisor, scale, Rounding::HalfAway).text();
}

/// MySQL divides in words of nine digits, and keeps them all until the result is shown.
Value divideInWords(const Arguments& arguments) {
    const Fixed dividend = number(arguments, 0);
    const Fixed divisor = number(arguments, 1);
    if (divisor.units == 0)
        return {};
    const auto inWords = [](int digits) { return (digits + 8) / 9 * 9; };
    const int scale =
        std::max(inWords(dividend.scale) + inWords(divisor.scale), inWords(dividend.scale + divisor.scale + 4));
    return dividend.dividedBy(divisor, std::min(scale, largestScale), Rounding::TowardZero).text();
}

Value remainder(const Arguments& arguments) {
    Fixed dividend = number(arguments, 0);
    const Fixed divisor = number(arguments, 1);
    if (divisor.units == 0)
        return arguments.in(Dialect::Oracle) ? arguments.value(0) : dividedByZero(arguments);
    return (dividend += -(dividend.dividedBy(divisor, 0, Rounding::TowardZero) * divisor)).text();
}

int digitsOf(const Arguments& arguments) {
    return static_cast<int>(std::clamp<int64_t>(arguments.integer(1), -largestScale, largestScale));
}

/// rs_round(number, digits, Rounding)
Value round(const Arguments& arguments) {
    return number(arguments, 0).rescaled(digitsOf(arguments), static_cast<Rounding>(arguments.integer(2))).text();
}

/// PostgreSQL and MySQL round a double's half to the even neighbour.
Value roundDouble(const Arguments& arguments) {
    const int digits = digitsOf(arguments);
    const double factor = std::pow(10.0, std::abs(digits));
    const double scaled = digits < 0 ? arguments.real(0) / factor : arguments.real(0) * factor;
    if (!std::isfinite(factor) || !std::isfinite(scaled))
        return digits < 0 ? 0.0 : arguments.real(0);
    const bool even = arguments.likePostgreSql() || arguments.in(Dialect::MySql);
    const std::array wholes{even ? std::nearbyint(scaled) : std::round(scaled), std::trunc(scaled), std::floor(scaled),
                            std::ceil(scaled)};
    const double whole = wholes.at(arguments.integer(2));
    return digits < 0 ? whole * factor : whole / factor;
}

Value uuid(const Arguments& arguments) {
    std::string bytes(16, '\0');
    for (char& byte : bytes)
        byte = static_cast<char>(arguments.session().random() >> 8);
    bytes[6] = static_cast<char>((bytes[6] & 0x0F) | 0x40);
    bytes[8] = static_cast<char>((bytes[8] & 0x3F) | 0x80);
    return fitValue(Blob{bytes}, {TypeKind::Uuid}).value();
}

/// Counts the rows of recursive queries, so that one without an end fails instead of filling the memory.
Value recursionStep(const Arguments& arguments) {
    if (++arguments.session().recursionSteps > mostRecursionSteps)
        throw InputError(fmt::format("The recursion has not ended after {} rows.", mostRecursionSteps));
    return int64_t{1};
}

constexpr Function functions[]{
    {"rs_add", [](const Arguments& a) -> Value { return (number(a, 0) += number(a, 1)).text(); }},
    {"rs_subtract", [](const Arguments& a) -> Value { return (number(a, 0) += -number(a, 1)).text(); }},
    {"rs_multiply", [](const Arguments& a) -> Value { return (number(a, 0) * number(a, 1)).text(); }},
    {"rs_divide", divide},
    {"rs_divide_in_words", divideInWords},
    {"rs_remainder", remainder},
    {"rs_nonzero", [](const Arguments& a) { return a.real(0) == 0 ? dividedByZero(a) : a.value(0); }},
    {"rs_round", round},
    {"rs_round_double", roundDouble},
    {"rs_random", [](const Arguments& a) -> Value { return std::uniform_real_distribution()(a.session().random); },
     Function::Kind::Volatile},
    {"rs_uuid", uuid, Function::Kind::Volatile},
    {"rs_step", recursionStep, Function::Kind::Volatile},
};

} // namespace

std::span<const Function> numberFunctions() {
    return functions;
}

} // namespace rowsmith::hooks
