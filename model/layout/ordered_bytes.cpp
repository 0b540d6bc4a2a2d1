#include "model/layout/ordered_bytes.h"

#include "model/layout/java_bytes.h"

#include <bit>

namespace rowsmith::ordered {
namespace {

constexpr int int8Header = 0x29;
constexpr char doubleHeader = 0x31;
constexpr char blobHeader = 0x37;
constexpr uint64_t signBit = uint64_t{1} << 63;

// A number's header lies this far from zero's, above it for a positive number and below it for a negative one.
constexpr int zeroHeader = 0x15;
constexpr int smallDistance = 1;
constexpr int mediumDistance = 2;
constexpr int largeDistance = 13;
constexpr int largestMediumExponent = 10;

int takeByte(std::string_view& in, int mask = 0) {
    return static_cast<unsigned char>(java::takeBytes(in, 1).front()) ^ mask;
}

void appendExponent(std::string& out, int size, int mask) {
    const auto put = [&](int byte) { out += static_cast<char>(byte ^ mask); };
    if (size <= 240) {
        put(size);
    } else if (size <= 2287) {
        put(241 + (size - 240) / 256);
        put(size - 240);
    } else if (size <= 67823) {
        put(249);
        put((size - 2288) / 256);
        put(size - 2288);
    } else {
        for (const int byte : {250, size >> 16, size >> 8, size})
            put(byte);
    }
}

int takeExponent(std::string_view& in, int mask) {
    const int first = takeByte(in, mask);
    if (first <= 240)
        return first;
    int rest = 0;
    for (int bytes = first <= 248 ? 1 : std::min(first - 247, 3); bytes > 0; --bytes)
        rest = rest * 256 + takeByte(in, mask);
    if (first <= 248)
        return 240 + (first - 241) * 256 + rest;
    return first == 249 ? 2288 + rest : rest;
}

} // namespace

void appendInteger(std::string& out, int64_t number, int width) {
    out += static_cast<char>(int8Header + std::countr_zero(static_cast<unsigned>(width)));
    java::appendInteger(out, static_cast<uint64_t>(number) ^ (signBit >> (64 - 8 * width)), width);
}

int64_t takeInteger(std::string_view& in, int width) {
    const auto stored = static_cast<uint64_t>(java::toInteger(java::takeBytes(in, 1 + width).substr(1)));
    return static_cast<int64_t>(stored ^ (~uint64_t{0} << (8 * width - 1)));
}

void appendDouble(std::string& out, double number) {
    const auto bits = std::bit_cast<uint64_t>(number);
    out += doubleHeader;
    java::appendInteger(out, (bits & signBit) != 0 ? ~bits : bits ^ signBit, 8);
}

double takeDouble(std::string_view& in) {
    const auto bits = static_cast<uint64_t>(java::toInteger(java::takeBytes(in, 9).substr(1)));
    return std::bit_cast<double>((bits & signBit) != 0 ? bits ^ signBit : ~bits);
}

void appendDecimal(std::string& out, const Decimal& number) {
    if (number.digits.empty()) {
        out += static_cast<char>(zeroHeader);
        return;
    }
    // The mantissa is in base 100, so an odd exponent takes a leading zero.
    const int padding = number.exponent & 1;
    const int exponent = (number.exponent + padding) / 2;
    const int mask = number.negative ? 0xFF : 0;
    const auto header = [&](int distance) { out += static_cast<char>(zeroHeader + (mask ? -distance : distance)); };
    if (exponent <= 0) {
        header(smallDistance);
        appendExponent(out, -exponent, mask ^ 0xFF);
    } else if (exponent <= largestMediumExponent) {
        header(mediumDistance + exponent);
    } else {
        header(largeDistance);
        appendExponent(out, exponent, mask);
    }
    const int count = static_cast<int>(number.digits.size());
    const auto digit = [&](int i) { return i >= 0 && i < count ? number.digits[i] - '0' : 0; };
    for (int i = -padding; i < count; i += 2)
        out += static_cast<char>((2 * (10 * digit(i) + digit(i + 1)) + (i + 2 < count ? 1 : 0)) ^ mask);
}

Decimal takeDecimal(std::string_view& in) {
    const int header = takeByte(in);
    if (header == zeroHeader)
        return {};
    Decimal number{.negative = header < zeroHeader};
    const int mask = number.negative ? 0xFF : 0;
    const int distance = std::abs(header - zeroHeader);
    if (distance == smallDistance)
        number.exponent = -2 * takeExponent(in, mask ^ 0xFF);
    else
        number.exponent = 2 * (distance == largeDistance ? takeExponent(in, mask) : distance - mediumDistance);
    for (int byte = 1; byte % 2 == 1;) {
        byte = takeByte(in, mask);
        number.digits += static_cast<char>('0' + byte / 20);
        number.digits += static_cast<char>('0' + byte / 2 % 10);
    }
    if (number.digits.front() == '0') {
        number.digits.erase(0, 1);
        --number.exponent;
    }
    number.digits.resize(number.digits.find_last_not_of('0') + 1);
    return number;
}

void appendText(std::string& out, std::string_view text) {
    out += textHeader;
    out += text;
    out += '\0';
}

std::string_view takeText(std::string_view& in) {
    takeByte(in);
    const std::string_view text = java::takeBytes(in, in.find('\0'));
    takeByte(in);
    return text;
}

void appendBlob(std::string& out, std::string_view bytes) {
    out += blobHeader;
    unsigned pending = 0;
    int bits = 0;
    for (const unsigned char byte : bytes) {
        pending = pending << 8 | byte;
        for (bits += 8; bits >= 7; bits -= 7)
            out += static_cast<char>(0x80 | pending >> (bits - 7));
    }
    if (bits > 0 || bytes.empty())
        out += static_cast<char>(pending << (7 - bits));
    // The one byte without its top bit ends the value.
    out.back() &= 0x7F;
}

std::string takeBlob(std::string_view& in) {
    takeByte(in);
    std::string bytes;
    unsigned pending = 0;
    int bits = 0;
    for (int byte = 0x80; byte >= 0x80;) {
        byte = takeByte(in);
        pending = pending << 7 | (byte & 0x7F);
        bits += 7;
        if (bits >= 8) {
            bits -= 8;
            bytes += static_cast<char>(pending >> bits);
        }
    }
    return bytes;
}

} // namespace rowsmith::ordered
