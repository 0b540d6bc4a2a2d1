#include "engine/lsm/cell.h"

#include <algorithm>
#include <utility>

namespace rowsmith::lsm {

const Cell* findCell(RowView row, std::string_view family, std::string_view qualifier) {
    const auto found = std::ranges::lower_bound(
        row, std::pair(family, qualifier), {}, [](const Cell& cell) { return std::pair(cell.family, cell.qualifier); });
    return found != row.end() && found->family == family && found->qualifier == qualifier ? &*found : nullptr;
}

Result::Result(RowView row) : cells_(row.begin(), row.end()) {
    if (row.empty())
        return;
    std::size_t size = row.front().row.size();
    for (const Cell& cell : row)
        size += cell.family.size() + cell.qualifier.size() + cell.value.size();
    bytes_.resize(size);

    char* end = bytes_.data();
    const auto keep = [&end](std::string_view bytes) {
        const std::string_view copy(end, bytes.size());
        end = std::ranges::copy(bytes, end).out;
        return copy;
    };
    const std::string_view key = keep(row.front().row);
    for (Cell& cell : cells_) {
        cell.row = key;
        cell.family = keep(cell.family);
        cell.qualifier = keep(cell.qualifier);
        cell.value = keep(cell.value);
    }
}

} // namespace rowsmith::lsm
