#include "model/decimal.h"

#include <algorithm>
#include <charconv>

namespace rowsmith {
namespace {

// Far beyond any database's decimals, yet a short literal cannot ask for gigabytes of zeros.
constexpr int largestExponent = 200'000;

bool takeSign(std::string_view& text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+'))
        text.remove_prefix(1);
    return negative;
}

std::optional<int> parseExponent(std::string_view text) {
    const bool negative = takeSign(text);
    unsigned size = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), size);
    if (error != std::errc() || end != text.data() + text.size() || size > largestExponent)
        return std::nullopt;
    return negative ? -static_cast<int>(size) : static_cast<int>(size);
}

} // namespace

std::optional<Decimal> Decimal::parse(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    text = text.substr(0, text.find_last_not_of(' ') + 1);
    Decimal number;
    number.negative = takeSign(text);
    bool afterPoint = false;
    bool sawDigit = false;
    for (size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (c >= '0' && c <= '9') {
            sawDigit = true;
            if (c != '0' || !number.digits.empty()) {
                number.digits += c;
                number.exponent += afterPoint ? 0 : 1;
            } else if (afterPoint) {
                --number.exponent;
            }
        } else if (c == '.' && !afterPoint) {
            afterPoint = true;
        } else if (const auto shift = c == 'e' || c == 'E' ? parseExponent(text.substr(i + 1)) : std::nullopt) {
            number.exponent += *shift;
            break;
        } else {
            return std::nullopt;
        }
    }
    if (!sawDigit)
        return std::nullopt;
    number.digits.resize(number.digits.find_last_not_of('0') + 1);
    return number.digits.empty() ? Decimal{} : number;
}

int Decimal::scale() const {
    return std::max(0, static_cast<int>(digits.size()) - exponent);
}

std::string Decimal::text(int minimumScale) const {
    const auto digitAt = [&](int i) { return i >= 0 && i < std::ssize(digits) ? digits[i] : '0'; };
    std::string result = negative ? "-" : "";
    if (exponent <= 0)
        result += '0';
    for (int i = 0; i < exponent; ++i)
        result += digitAt(i);
    const int places = std::max(minimumScale, scale());
    if (places > 0)
        result += '.';
    for (int i = 0; i < places; ++i)
        result += digitAt(exponent + i);
    return result;
}

std::strong_ordering Decimal::operator<=>(const Decimal& other) const {
    const auto sign = [](const Decimal& number) { return number.negative ? -1 : int{!number.digits.empty()}; };
    if (sign(*this) != sign(other))
        return sign(*this) <=> sign(other);
    const auto size = exponent != other.exponent ? exponent <=> other.exponent : digits <=> other.digits;
    return negative ? 0 <=> size : size;
}

} // namespace rowsmith
