#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

namespace rowsmith {

/// An exact number of any size, as 0.digits × 10^exponent.
struct Decimal {
    bool negative = false;
    std::string digits; ///< No leading or trailing zero; empty for 0.
    int exponent = 0;

    /// Reads forms such as "-9.50", ".5" and "1e-8", with spaces around them.
    static std::optional<Decimal> parse(std::string_view text);

    /// The fewest digits after the point that hold it exactly.
    int scale() const;

    /// Plain notation, with at least `minimumScale` digits after the point.
    std::string text(int minimumScale = 0) const;

    bool operator==(const Decimal&) const = default;
    std::strong_ordering operator<=>(const Decimal& other) const;
};

} // namespace rowsmith
