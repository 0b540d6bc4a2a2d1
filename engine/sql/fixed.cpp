#include "engine/sql/fixed.h"

#include "model/decimal.h"
#include "model/error.h"

#include <fmt/core.h>

namespace rowsmith::hooks {
namespace {

using query::Rounding;

// More than PostgreSQL's numeric holds, and still quick.
constexpr size_t mostDigits = 150'000;

mpz_class powerOfTen(int exponent) {
    mpz_class power;
    mpz_ui_pow_ui(power.get_mpz_t(), 10, exponent);
    return power;
}

mpz_class quotient(const mpz_class& dividend, const mpz_class& divisor, Rounding rounding) {
    mpz_class whole;
    mpz_class rest;
    mpz_tdiv_qr(whole.get_mpz_t(), rest.get_mpz_t(), dividend.get_mpz_t(), divisor.get_mpz_t());
    const int sign = sgn(rest) * sgn(divisor);
    const bool away = rounding == Rounding::HalfAway ? 2 * abs(rest) >= abs(divisor)
                                                     : rounding == (sign < 0 ? Rounding::Down : Rounding::Up);
    return away ? mpz_class(whole + sign) : whole;
}

} // namespace

Fixed Fixed::parse(std::string_view text) {
    constexpr size_t fitsInLong = 18;
    if (!text.empty() && text.size() <= fitsInLong && (text.back() >= '0' && text.back() <= '9')) {
        long units = 0;
        int scale = -1;
        size_t at = text[0] == '-' ? 1 : 0;
        for (; at < text.size() && ((text[at] >= '0' && text[at] <= '9') || (text[at] == '.' && scale < 0)); ++at) {
            units = text[at] == '.' ? units : units * 10 + (text[at] - '0');
            scale += text[at] == '.' || scale >= 0 ? 1 : 0;
        }
        if (at == text.size())
            return {text[0] == '-' ? -units : units, std::max(scale, 0)};
    }
    const auto number = Decimal::parse(text);
    if (!number)
        throw InputError(fmt::format("'{}' is not a number.", text.substr(0, 60)));
    const size_t point = text.find('.');
    const bool plain = point != std::string_view::npos && text.find_first_of("eE ") == std::string_view::npos;
    const int scale = plain ? static_cast<int>(text.size() - point - 1) : number->scale();
    std::string digits = number->text(scale);
    if (digits.size() > mostDigits)
        throw InputError("A number is out of range.");
    std::erase(digits, '.');
    return {mpz_class(digits, 10), scale};
}

std::string Fixed::text() const {
    std::string digits = units.fits_slong_p() ? std::to_string(units.get_si()) : units.get_str();
    const size_t sign = units < 0 ? 1 : 0;
    if (scale > 0) {
        const size_t count = digits.size() - sign;
        digits.insert(sign, std::max<size_t>(count, scale + 1) - count, '0');
        digits.insert(digits.size() - scale, 1, '.');
    }
    return digits;
}

Fixed Fixed::rescaled(int newScale, Rounding rounding) const {
    if (newScale >= scale)
        return newScale == scale ? *this : Fixed{units * powerOfTen(newScale - scale), newScale};
    const Fixed result{quotient(units, powerOfTen(scale - newScale), rounding), newScale};
    return newScale < 0 ? result.rescaled(0) : result;
}

Fixed Fixed::dividedBy(const Fixed& divisor, int newScale, Rounding rounding) const {
    const int shift = newScale + divisor.scale - scale;
    return {quotient(units * powerOfTen(std::max(shift, 0)), divisor.units * powerOfTen(std::max(-shift, 0)), rounding),
            newScale};
}

Fixed& Fixed::operator+=(const Fixed& other) {
    if (other.scale > scale)
        *this = rescaled(other.scale);
    units += other.scale == scale ? other.units : other.rescaled(scale).units;
    return *this;
}

} // namespace rowsmith::hooks
