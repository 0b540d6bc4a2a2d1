#pragma once

#include "engine/lsm/cell.h"
#include "engine/lsm/read/cursor.h"
#include "engine/lsm/request.h"
#include "engine/lsm/util/arena.h"
#include "engine/lsm/util/row_sort.h"

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string_view>
#include <vector>

namespace rowsmith::lsm {

/// A cell on its way into a table, with its family looked up and its time settled.
struct WrittenCell {
    std::size_t family;
    std::string_view qualifier;
    std::string_view value;
    Timestamp timestamp;
    CellType type;
};

/// One mutation.
struct WrittenRow {
    std::uint64_t sequence;
    std::string_view row;
    std::span<const WrittenCell> cells;
};

/// The cells of one family and region that are not yet in a file. Writes are only piled up; the next reader sorts the
/// pile into a skip list, which is far cheaper than searching it for each write. One thread writes, and any read.
class MemStore {
public:
    /// Takes those of the row's cells that belong to `family`, and returns by how much `heapBytes` grew.
    std::int64_t add(const WrittenRow& row, std::size_t family, std::string_view familyName, Timestamp now);

    /// Sees the writes up to `readPoint`, and must not outlive the MemStore.
    std::unique_ptr<Cursor> cursor(std::uint64_t readPoint);

    std::int64_t cells() const { return cells_; }
    /// The size that HBase would give it.
    std::int64_t heapBytes() const { return heapBytes_; }
    bool overlaps(const TimeRange& time, Timestamp oldestAlive) const {
        return cells_ > 0 && minTime_ < time.max && maxTime_ >= time.min && maxTime_ >= oldestAlive;
    }
    /// For the writer, once there are cells.
    std::uint64_t firstSequence() const { return firstSequence_; }
    Timestamp firstWriteTime() const { return firstWriteTime_; }

private:
    static constexpr int maxHeight = 12;
    class Node;
    class ListCursor;

    Node* newNode(int height, std::size_t cellSize, std::uint64_t sequence);
    void insert(Node* node);
    /// Goes down from `level`, noting in `path` the last node below `key` on each level. Returns that of the lowest.
    Node* descend(const Key& key, Node* from, int level, Node** path) const;

    std::mutex mutex_;
    Arena arena_;
    std::vector<SortEntry> pile_; ///< The first node of each row written; its lowest link leads to the others.
    Node* head_ = nullptr;
    std::array<Node*, maxHeight> lastPath_{};
    std::uint64_t random_ = 0x9E3779B97F4A7C15;

    std::atomic<std::int64_t> cells_ = 0;
    std::atomic<std::int64_t> heapBytes_ = 0;
    std::atomic<Timestamp> minTime_ = latestTimestamp;
    std::atomic<Timestamp> maxTime_ = 0;
    std::uint64_t firstSequence_ = 0;
    Timestamp firstWriteTime_ = 0;
};

} // namespace rowsmith::lsm
