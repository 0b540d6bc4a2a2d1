#pragma once

#include "model/decimal.h"

#include <cstdint>
#include <string>
#include <string_view>

// HBase's OrderedBytes in ascending order. Each `take` removes one value from the front of its input, and throws
// InputError if the input ends too soon.

namespace rowsmith::ordered {

constexpr char null = 0x05;
constexpr char textHeader = 0x34;
/// Every ascending value sorts before this byte, and every descending one after its complement.
constexpr char beyondHeaders = 0x40;

/// `width` is 1, 2, 4 or 8.
void appendInteger(std::string& out, int64_t number, int width);
void appendDouble(std::string& out, double number);
void appendDecimal(std::string& out, const Decimal& number);
/// The text must not hold a NUL.
void appendText(std::string& out, std::string_view text);
void appendBlob(std::string& out, std::string_view bytes);

int64_t takeInteger(std::string_view& in, int width);
double takeDouble(std::string_view& in);
Decimal takeDecimal(std::string_view& in);
std::string_view takeText(std::string_view& in);
std::string takeBlob(std::string_view& in);

} // namespace rowsmith::ordered
