#pragma once

#include "model/decimal.h"

#include <cstdint>
#include <string>
#include <string_view>

// What HBase's Bytes.toBytes makes of Java's numbers.

namespace rowsmith::java {

/// The low `width` bytes, highest first.
void appendInteger(std::string& out, uint64_t number, int width);
/// Sign-extends from however many bytes there are.
int64_t toInteger(std::string_view bytes);

void appendDecimal(std::string& out, const Decimal& number, int scale);
Decimal toDecimal(std::string_view bytes);

/// Removes `count` bytes from the front. Throws InputError if there are fewer.
std::string_view takeBytes(std::string_view& in, size_t count);

} // namespace rowsmith::java
