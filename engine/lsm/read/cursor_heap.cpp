#include "engine/lsm/read/cursor_heap.h"

#include <algorithm>
#include <utility>

namespace rowsmith::lsm {

bool CursorHeap::before(const Cursor* left, const Cursor* right) const {
    if (const int order = compareBytes(left->key().row, right->key().row))
        return (order < 0) != reversed_;
    const int order = compareInRow(left->key(), right->key());
    return order != 0 ? order < 0 : left->age() < right->age();
}

void CursorHeap::start(std::vector<Cursor*> cursors) {
    cursors_ = std::move(cursors);
    std::erase_if(cursors_, [](const Cursor* cursor) { return cursor->state() == Cursor::State::Exhausted; });
    if (cursors_.size() > 1)
        std::ranges::sort(cursors_, [this](const Cursor* left, const Cursor* right) { return before(left, right); });
    completeSeeks();
}

void CursorHeap::sinkTop() {
    if (top()->state() == Cursor::State::Exhausted) {
        cursors_.erase(cursors_.begin());
        return;
    }
    for (std::size_t at = 1; at < cursors_.size() && before(cursors_[at], cursors_[at - 1]); ++at)
        std::swap(cursors_[at], cursors_[at - 1]);
}

void CursorHeap::completeSeeks() {
    while (top() && top()->state() == Cursor::State::Deferred) {
        asFile(top())->completeSeek();
        sinkTop();
    }
}

void CursorHeap::reorderAfterStep(std::string_view row) {
    if (reversed_ && (top()->state() == Cursor::State::Exhausted || !sameBytes(top()->key().row, row)))
        top()->seekPreviousRow(row);
    sinkTop();
    completeSeeks();
}

void CursorHeap::seekOne(Cursor& cursor, const Key& target, Seek how) {
    FileCursor* file = asFile(&cursor);
    if (!file || how == Seek::Now)
        cursor.seek(target);
    else if (how == Seek::UnlessRuledOut && file->file().bloomKind() == Bloom::RowCol &&
             !file->file().mayHaveColumn(target.row, target.qualifier))
        file->standInFor(target);
    else
        file->seekLazily(target);
}

void CursorHeap::seekOneBackwards(Cursor& cursor, const Key& target) {
    cursor.seek(target);
    if (cursor.state() == Cursor::State::Exhausted || !sameBytes(cursor.key().row, target.row))
        cursor.seekPreviousRow(target.row);
}

void CursorHeap::seek(const Key& target, Seek how) {
    for (; top(); sinkTop()) {
        const int rowOrder = compareBytes(top()->key().row, target.row);
        if (rowOrder == 0 ? compareInRow(top()->key(), target) >= 0 : (rowOrder > 0) != reversed_)
            break;
        if (reversed_)
            seekOneBackwards(*top(), target);
        else
            seekOne(*top(), target, second() ? how : Seek::Now);
    }
    completeSeeks();
}

void CursorHeap::seekPreviousRow(std::string_view row) {
    for (; top() && compareBytes(top()->key().row, row) >= 0; sinkTop())
        top()->seekPreviousRow(row);
}

} // namespace rowsmith::lsm
