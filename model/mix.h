#pragma once

#include <cstdint>

namespace rowsmith {

/// SplitMix64's step: different numbers give different results, with every bit stirred, on every platform alike.
constexpr uint64_t mix(uint64_t number) {
    number += 0x9e3779b97f4a7c15;
    number = (number ^ (number >> 30)) * 0xbf58476d1ce4e5b9;
    number = (number ^ (number >> 27)) * 0x94d049bb133111eb;
    return number ^ (number >> 31);
}

} // namespace rowsmith
