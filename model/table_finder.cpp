#include "model/table_finder.h"

namespace rowsmith {

std::optional<int> TableFinder::find(std::string_view name) const {
    constexpr int mostSearches = 64;
    if (searches_ < mostSearches) {
        ++searches_;
        return schema_.findTable(name);
    }
    if (byLowerName_.empty()) {
        for (int i = 0; i < std::ssize(schema_.tables); ++i)
            byLowerName_.try_emplace(asciiLower(schema_.tables[i].name), i);
    }
    const auto found = byLowerName_.find(asciiLower(name));
    return found == byLowerName_.end() ? std::nullopt : std::optional(found->second);
}

} // namespace rowsmith
