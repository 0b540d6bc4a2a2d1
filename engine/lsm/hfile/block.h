#pragma once

#include "engine/lsm/hfile/format.h"
#include "engine/lsm/util/bytes.h"
#include "engine/lsm/util/key.h"

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace rowsmith::lsm {

/// A data block ready to read: verified, decompressed, decoded to flat cells, and with a table of its rows, so that
/// a search need not walk it as HBase must.
class Block {
public:
    /// `cells` lies in `storage`, or in a mapped file that outlives the block. Every row, and every row that will be
    /// searched for, starts with the same `sharedBytes` bytes. Throws CorruptionError.
    Block(std::string_view cells, Buffer storage, CellSuffix suffix, std::size_t sharedBytes, std::size_t payloadSize);

    /// The size that HBase's metrics count: decompressed, but still encoded.
    std::size_t payloadSize() const { return payloadSize_; }
    std::size_t memorySize() const { return cells_.size() + rows_.size() * sizeof(Row); }
    bool ownsBytes() const { return storage_.size() > 0; }

    /// The first and last rows may go on in the neighbouring blocks.
    std::size_t rowCount() const { return rows_.size() - 1; }
    /// For `rowCount()`, the end of the last row.
    const char* rowStart(std::size_t row) const { return cells_.data() + rows_[row].offset; }
    std::size_t cellsInRow(std::size_t row) const { return rows_[row + 1].cellsBefore - rows_[row].cellsBefore; }
    std::string_view rowKey(std::size_t row) const { return FlatCell(rowStart(row)).row(); }
    /// The first row that is not below `key`; `rowCount()` if there is none.
    std::size_t findRow(std::string_view key) const;

    [[gnu::always_inline]] const char* cellAfter(const FlatCell& cell) const {
        const char* at = sequenceAt(cell);
        if (!suffix_.sequence)
            return at;
        // A branch, unlike arithmetic, lets the processor start on the next cell before this byte has arrived.
        if (static_cast<signed char>(*at) >= 0) [[likely]]
            return at + 1;
        return at + vlongSize(*at);
    }
    std::uint64_t sequenceOf(const FlatCell& cell) const {
        return suffix_.sequence ? Parser({sequenceAt(cell), vlongSize(*sequenceAt(cell))}).vlong() : 0;
    }

private:
    struct Row {
        std::uint32_t head; ///< The first four bytes after the shared ones.
        std::uint32_t offset;
        std::uint32_t cellsBefore;
    };

    const char* sequenceAt(const FlatCell& cell) const {
        if (suffix_.tags) [[unlikely]]
            return cell.end() + 2 + loadBig<std::uint16_t>(cell.end());
        return cell.end();
    }

    std::string_view cells_;
    std::vector<Row> rows_;
    std::uint32_t sharedBytes_;
    std::uint32_t payloadSize_;
    std::uint32_t lowestHead_ = 0;
    std::uint32_t highestHead_ = 0;
    CellSuffix suffix_;
    Buffer storage_;
};

} // namespace rowsmith::lsm
