#pragma once

#include "rules/query/hooks.h"

#include <gmpxx.h>

#include <string>
#include <string_view>

namespace rowsmith::hooks {

/// An exact number, units ÷ 10^scale, that remembers its trailing zeros.
struct Fixed {
    mpz_class units;
    int scale = 0;

    /// Throws InputError if the text is no number.
    static Fixed parse(std::string_view text);
    std::string text() const;

    /// A negative scale rounds to tens, hundreds and so on.
    Fixed rescaled(int newScale, query::Rounding rounding = query::Rounding::HalfAway) const;
    /// The divisor is not zero.
    Fixed dividedBy(const Fixed& divisor, int newScale, query::Rounding rounding) const;

    Fixed& operator+=(const Fixed& other);
    Fixed operator-() const { return {-units, scale}; }
    Fixed operator*(const Fixed& other) const { return {units * other.units, scale + other.scale}; }
};

} // namespace rowsmith::hooks
