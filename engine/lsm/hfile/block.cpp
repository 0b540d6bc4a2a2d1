#include "engine/lsm/hfile/block.h"

#include "engine/lsm/error.h"

#include <algorithm>
#include <utility>

namespace rowsmith::lsm {
namespace {

void require(bool holds) {
    if (!holds)
        throw CorruptionError("a data block is malformed");
}

} // namespace

Block::Block(std::string_view cells, Buffer storage, CellSuffix suffix, std::size_t sharedBytes,
             std::size_t payloadSize)
    : cells_(cells), sharedBytes_(sharedBytes), payloadSize_(payloadSize), suffix_(suffix),
      storage_(std::move(storage)) {
    thread_local std::vector<Row> found;
    found.resize(std::max(found.size(), cells.size() / flatCellOverhead + 1));
    Row* next = found.data();

    const char* const start = cells.data();
    const std::size_t size = cells.size();
    const std::size_t leastSuffix = (suffix.tags ? 2 : 0) + (suffix.sequence ? 1 : 0);
    std::string_view row;
    std::uint32_t count = 0;
    std::size_t at = 0;
    for (; at + flatCellOverhead <= size; ++count) {
        const FlatCell cell(start + at);
        require(at + cell.size() + leastSuffix <= size && isFlatKey(cell.flatKey()));
        if (count == 0 || !sameBytes(cell.row(), row)) {
            row = cell.row();
            *next++ = {leadingBytes<std::uint32_t>(row, sharedBytes), static_cast<std::uint32_t>(at), count};
        }
        if (suffix.tags)
            require(at + cell.size() + leastSuffix + loadBig<std::uint16_t>(cell.end()) <= size);
        at = cellAfter(cell) - start;
    }
    require(count > 0 && at == size);
    lowestHead_ = found.front().head;
    highestHead_ = next[-1].head;
    *next++ = {0, static_cast<std::uint32_t>(size), count};
    rows_.assign(found.data(), next);
}

std::size_t Block::findRow(std::string_view key) const {
    const auto head = leadingBytes<std::uint32_t>(key, sharedBytes_);
    if (head < lowestHead_)
        return 0;
    if (head > highestHead_)
        return rowCount();
    const auto below = [&](std::size_t row) {
        if (rows_[row].head != head)
            return rows_[row].head < head;
        // This is most likely the row, and it will be read whole.
        constexpr std::ptrdiff_t mostToPrefetch = 1024;
        const std::ptrdiff_t size = std::min(rowStart(row + 1) - rowStart(row), mostToPrefetch);
        for (std::ptrdiff_t at = 0; at < size + 128; at += 64)
            __builtin_prefetch(rowStart(row) + at);
        return compareBytes(rowKey(row), key) < 0;
    };

    // Starts where evenly spread keys would put it and widens from there, which touches fewer cache lines than halving.
    const std::size_t guess =
        std::uint64_t{head - lowestHead_} * rowCount() / (std::uint64_t{highestHead_ - lowestHead_} + 1);
    std::size_t low = guess;
    std::size_t high = guess;
    for (std::size_t step = 2; low > 0 && rows_[low].head >= head; step *= 2)
        low -= std::min(step, low);
    for (std::size_t step = 2; high < rowCount() && rows_[high].head <= head; step *= 2)
        high += std::min(step, rowCount() - high);
    while (low < high) {
        const std::size_t middle = (low + high) / 2;
        if (below(middle))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

} // namespace rowsmith::lsm
