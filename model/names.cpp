#include "model/names.h"

#include <algorithm>

namespace rowsmith {
namespace {

char lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

} // namespace

bool sameName(std::string_view one, std::string_view other) {
    return std::ranges::equal(one, other, {}, lower, lower);
}

std::string asciiLower(std::string_view text) {
    std::string result(text);
    std::ranges::transform(result, result.begin(), lower);
    return result;
}

namespace {

/// Insertions, deletions, replacements and swaps of neighbours.
size_t editDistance(const std::string& one, const std::string& other) {
    std::vector steps(one.size() + 1, std::vector<size_t>(other.size() + 1));
    for (size_t i = 0; i <= one.size(); ++i) {
        for (size_t j = 0; j <= other.size(); ++j) {
            if (i == 0 || j == 0) {
                steps[i][j] = i + j;
                continue;
            }
            const size_t replaced = steps[i - 1][j - 1] + (one[i - 1] == other[j - 1] ? 0 : 1);
            steps[i][j] = std::min({steps[i - 1][j] + 1, steps[i][j - 1] + 1, replaced});
            if (i > 1 && j > 1 && one[i - 1] == other[j - 2] && one[i - 2] == other[j - 1])
                steps[i][j] = std::min(steps[i][j], steps[i - 2][j - 2] + 1);
        }
    }
    return steps.back().back();
}

} // namespace

std::optional<std::string> nearestName(std::string_view word, const std::vector<std::string>& known) {
    constexpr size_t longest = 200;
    const std::string typed = asciiLower(word.substr(0, longest));
    std::optional<std::string> nearest;
    size_t best = std::max<size_t>(1, (typed.size() + 1) / 3) + 1;
    for (const std::string& name : known) {
        const std::string candidate = asciiLower(std::string_view(name).substr(0, longest));
        size_t distance = editDistance(typed, candidate);
        // A name cut short or run on, such as "ttl" for "ttlSeconds", counts as one slip.
        const bool shareStart = candidate.starts_with(typed) || typed.starts_with(candidate);
        if (shareStart && std::min(typed.size(), candidate.size()) >= 3)
            distance = std::min<size_t>(distance, 1);
        if (distance < best) {
            best = distance;
            nearest = name;
        }
    }
    return nearest;
}

} // namespace rowsmith
