#pragma once

#include "model/mix.h"

#include <cstdint>
#include <iterator>
#include <utility>

namespace rowsmith {

/// Seeded numbers that are the same with every standard library, as <random>'s distributions are not.
class Random {
public:
    explicit Random(uint64_t seed) : state_(mix(seed)) {}

    uint64_t next() { return mix(state_++); }

    /// From 0 up to but not including `end`.
    uint64_t below(uint64_t end) { return end <= UINT32_MAX ? (next() >> 32) * end >> 32 : next() % end; }

    /// From 0 up to but not including 1.
    double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

    /// The items must not be empty.
    const auto& pick(const auto& items) { return items[below(std::size(items))]; }

    void shuffle(auto& items) {
        for (size_t left = std::size(items); left > 1; --left)
            std::swap(items[left - 1], items[below(left)]);
    }

private:
    uint64_t state_;
};

} // namespace rowsmith
