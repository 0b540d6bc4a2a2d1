#pragma once

#include "engine/lsm/read/cursor.h"
#include "engine/lsm/read/file_cursor.h"
#include "engine/lsm/util/key.h"

#include <cstddef>
#include <string_view>
#include <vector>

namespace rowsmith::lsm {

/// Merges the cursors of one family, and knows nothing of deletes or versions. In reverse, rows come last first, but
/// the cells within a row keep their order.
class CursorHeap {
public:
    enum class Seek {
        Now,
        Lazily,
        /// Lazily, and not at all in a file whose ROWCOL filter rules the target's column out.
        UnlessRuledOut,
    };

    explicit CursorHeap(bool reversed) : reversed_(reversed) {}

    /// Takes cursors that are already in place. They must outlive the heap.
    void start(std::vector<Cursor*> cursors);
    void clear() { cursors_.clear(); }

    /// Never deferred. Null when all are exhausted.
    Cursor* top() const { return cursors_.empty() ? nullptr : cursors_.front(); }
    Cursor* second() const { return cursors_.size() < 2 ? nullptr : cursors_[1]; }

    void next() {
        const std::string_view row = top()->key().row;
        top()->next();
        topMovedOnFrom(row);
    }
    /// Call it after stepping the top cursor forwards from a cell of `row`.
    void topMovedOnFrom(std::string_view row) {
        if (reversed_ || cursors_.size() > 1 || top()->state() != Cursor::State::AtCell)
            reorderAfterStep(row);
    }

    /// In reverse, a target with nothing after it in its row leads to the row before.
    void seek(const Key& target, Seek how);
    void seekPreviousRow(std::string_view row);

    static void seekOne(Cursor& cursor, const Key& target, Seek how);
    static void seekOneBackwards(Cursor& cursor, const Key& target);

private:
    bool before(const Cursor* left, const Cursor* right) const;
    void reorderAfterStep(std::string_view row);
    void sinkTop();
    void completeSeeks();

    std::vector<Cursor*> cursors_; ///< Sorted: there are seldom more than a few.
    bool reversed_;
};

} // namespace rowsmith::lsm
