#pragma once

#include "engine/lsm/filter.h"
#include "engine/lsm/util/bytes.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace rowsmith::lsm {

inline bool holds(std::string_view stored, CompareOp op, std::string_view operand) {
    switch (op) {
    case CompareOp::Less:
        return compareBytes(stored, operand) < 0;
    case CompareOp::LessOrEqual:
        return compareBytes(stored, operand) <= 0;
    case CompareOp::Equal:
        return sameBytes(stored, operand);
    case CompareOp::NotEqual:
        return !sameBytes(stored, operand);
    case CompareOp::GreaterOrEqual:
        return compareBytes(stored, operand) >= 0;
    case CompareOp::Greater:
        return compareBytes(stored, operand) > 0;
    }
    return false;
}

/// Sorted, and without those that a shorter one covers: given those, HBase's MultipleColumnPrefixFilter loses cells.
inline std::vector<std::string_view> shortestPrefixes(const std::vector<std::string>& prefixes) {
    std::vector<std::string_view> sorted(prefixes.begin(), prefixes.end());
    std::ranges::sort(sorted);
    std::vector<std::string_view> kept;
    for (const std::string_view prefix : sorted)
        if (kept.empty() || !prefix.starts_with(kept.back()))
            kept.push_back(prefix);
    return kept;
}

} // namespace rowsmith::lsm
