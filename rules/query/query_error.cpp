#include "rules/query/query_error.h"

#include "model/names.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace rowsmith {
namespace {

std::string place(std::string_view sql, size_t offset) {
    const std::string_view before = sql.substr(0, offset);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    const auto startsCharacter = [](char c) { return (c & 0xC0) != 0x80; };
    return fmt::format("line {}, column {}", std::ranges::count(before, '\n') + 1,
                       std::ranges::count_if(line, startsCharacter) + 1);
}

size_t editDistance(std::string_view one, std::string_view other) {
    std::vector<size_t> row(other.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char c : one) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j < row.size(); ++j) {
            const size_t replaced = diagonal + (c == other[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

QueryError::QueryError(std::string_view sql, size_t offset, const std::string& cause)
    : InputError(place(sql, offset), cause), offset_(offset), cause_(cause) {}

std::string didYouMean(std::string_view missing, const std::vector<std::string>& names) {
    const std::string wanted = asciiLower(missing);
    const size_t farthest = wanted.size() < 4 ? 1 : 2 + wanted.size() / 8;
    std::vector<std::pair<size_t, std::string>> close;
    for (const std::string& name : names) {
        const std::string lower = asciiLower(name);
        const size_t distance = editDistance(wanted, lower);
        if (distance <= farthest || (wanted.size() > 2 && lower.find(wanted) != std::string::npos))
            close.emplace_back(distance, name);
    }
    std::ranges::sort(close);
    close.erase(std::unique(close.begin(), close.end()), close.end());
    std::vector<std::string> best;
    for (size_t i = 0; i < close.size() && i < 3; ++i)
        best.push_back(close[i].second);
    return best.empty() ? "" : " Did you mean " + joined(best, " or ") + "?";
}

} // namespace rowsmith
