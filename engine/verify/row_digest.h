#pragma once

#include "model/mix.h"

#include <cstdint>
#include <functional>
#include <string_view>

namespace rowsmith {

/// Of a row's cells in any order. Digests add up, so the sum over a table does not depend on the order of its rows.
uint64_t rowDigest(std::string_view key, const auto& cells) {
    const std::hash<std::string_view> hash;
    const uint64_t start = mix(hash(key));
    uint64_t sum = 0;
    for (const auto& cell : cells)
        sum += mix(mix(mix(start ^ hash(cell.family)) ^ hash(cell.qualifier)) ^ hash(cell.value));
    return sum;
}

} // namespace rowsmith
