#pragma once

#include "engine/sample/random.h"

#include <cstdint>
#include <vector>

namespace rowsmith {

/// Stands for a value until the row is spelled out.
using Code = uint32_t;
constexpr Code nullCode = UINT32_MAX;

struct Spread {
    size_t rows = 0;
    double nullShare = 0;
    uint32_t distinct = 1;
    double topShare = 0; ///< Of all rows. Beyond an even share, the counts follow Zipf's law.
};

/// A code for each row: the NULLs, then each code below `distinct` at least once while rows last, in rising order.
/// With a skew, code 0 is the most common.
std::vector<Code> dealInOrder(const Spread& spread, Random& random);

} // namespace rowsmith
