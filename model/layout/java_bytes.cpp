#include "model/layout/java_bytes.h"

#include "model/error.h"

#include <algorithm>

namespace rowsmith::java {
namespace {

/// Two's complement of a number whose lowest byte comes first.
void negate(std::string& number) {
    bool carry = true;
    for (char& byte : number) {
        byte = static_cast<char>(~byte + (carry ? 1 : 0));
        carry = carry && byte == 0;
    }
}

bool topBit(char byte) {
    return (byte & 0x80) != 0;
}

} // namespace

void appendInteger(std::string& out, uint64_t number, int width) {
    for (int shift = 8 * (width - 1); shift >= 0; shift -= 8)
        out += static_cast<char>(number >> shift);
}

int64_t toInteger(std::string_view bytes) {
    uint64_t number = !bytes.empty() && topBit(bytes.front()) ? ~uint64_t{0} : 0;
    for (const unsigned char byte : bytes)
        number = number << 8 | byte;
    return static_cast<int64_t>(number);
}

void appendDecimal(std::string& out, const Decimal& number, int scale) {
    std::string unscaled;
    for (int i = 0; i < number.exponent + scale; ++i) {
        int carry = i < std::ssize(number.digits) ? number.digits[i] - '0' : 0;
        for (char& byte : unscaled) {
            carry += static_cast<unsigned char>(byte) * 10;
            byte = static_cast<char>(carry);
            carry >>= 8;
        }
        if (carry != 0)
            unscaled += static_cast<char>(carry);
    }
    unscaled += '\0';
    if (number.negative)
        negate(unscaled);
    // BigInteger keeps the fewest bytes that still show the sign.
    if (unscaled.size() > 1 && topBit(unscaled[unscaled.size() - 2]) == number.negative)
        unscaled.pop_back();
    appendInteger(out, scale, 4);
    out.append(unscaled.rbegin(), unscaled.rend());
}

Decimal toDecimal(std::string_view bytes) {
    const int64_t scale = toInteger(takeBytes(bytes, 4));
    const bool negative = !bytes.empty() && topBit(bytes.front());
    std::string unscaled(bytes.rbegin(), bytes.rend());
    if (negative)
        negate(unscaled);
    std::string text;
    while (!unscaled.empty()) {
        int remainder = 0;
        for (size_t i = unscaled.size(); i-- > 0;) {
            remainder = remainder << 8 | static_cast<unsigned char>(unscaled[i]);
            unscaled[i] = static_cast<char>(remainder / 10);
            remainder %= 10;
        }
        text += static_cast<char>('0' + remainder);
        unscaled.resize(unscaled.find_last_not_of('\0') + 1);
    }
    text += negative ? '-' : '+';
    std::ranges::reverse(text);
    if (auto number = Decimal::parse(text + 'e' + std::to_string(-scale)))
        return std::move(*number);
    throw InputError("A stored value is not a decimal number.");
}

std::string_view takeBytes(std::string_view& in, size_t count) {
    if (in.size() < count)
        throw InputError("A stored value is shorter than its encoding needs.");
    const std::string_view taken = in.substr(0, count);
    in.remove_prefix(count);
    return taken;
}

} // namespace rowsmith::java
