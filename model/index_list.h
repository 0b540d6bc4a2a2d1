#pragma once

#include <algorithm>
#include <vector>

// Short lists of positions, such as a key's columns, used as sets.

namespace rowsmith {

inline bool contains(const std::vector<int>& list, int item) {
    return std::ranges::find(list, item) != list.end();
}

inline bool containsAll(const std::vector<int>& list, const std::vector<int>& items) {
    return std::ranges::all_of(items, [&](int item) { return contains(list, item); });
}

inline bool containsAny(const std::vector<int>& list, const std::vector<int>& items) {
    return std::ranges::any_of(items, [&](int item) { return contains(list, item); });
}

inline void addOnce(std::vector<int>& list, int item) {
    if (!contains(list, item))
        list.push_back(item);
}

inline void addOnce(std::vector<int>& list, const std::vector<int>& items) {
    for (const int item : items)
        addOnce(list, item);
}

/// -1 if it is not there.
inline int positionOf(const std::vector<int>& list, int item) {
    const auto found = std::ranges::find(list, item);
    return found == list.end() ? -1 : static_cast<int>(found - list.begin());
}

} // namespace rowsmith
