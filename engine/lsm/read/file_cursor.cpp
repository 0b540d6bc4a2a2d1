#include "engine/lsm/read/file_cursor.h"

#include <utility>

namespace rowsmith::lsm {

FileCursor::FileCursor(const HFile& file, int age, ReadContext& context)
    : Cursor(age, true), file_(file), context_(context) {
    if (context.trace) {
        tracedRegion_ = context.trace->regions.size() - 1;
        tracedFile_ = context.trace->regions.back().files.size() - 1;
    }
}

void FileCursor::enter(std::size_t number, std::shared_ptr<const Block> block) {
    if (block_ && block_->ownsBytes())
        context_.pinned.push_back(std::move(block_));
    block_ = std::move(block);
    number_ = number;
    uncharged_ = block_ != nullptr;
}

void FileCursor::enter(std::size_t number) {
    if (!block_ || number != number_)
        enter(number, file_.block(number, context_.counters, context_.keepBlocks));
}

void FileCursor::exhaust() {
    enter(0, nullptr);
    state_ = State::Exhausted;
}

void FileCursor::nextBlock() {
    knowsNextIndexKey_ = false;
    if (number_ + 1 == file_.blockCount()) {
        exhaust();
        return;
    }
    enter(number_ + 1);
    row_ = 0;
    readCell(block_->rowStart(0));
}

bool FileCursor::blockCovers(const Key& target) const {
    return block_ && compare(file_.indexKey(number_), target) <= 0 &&
           (number_ + 1 == file_.blockCount() || compare(target, file_.indexKey(number_ + 1)) < 0);
}

/// From a cell of the target's row to the target, or to the end of that row in this block.
void FileCursor::walkTo(const Key& target) {
    const char* const end = block_->rowStart(row_ + 1);
    const char* at = target.afterRow ? end : cell_;
    while (at != end && compareInRow(FlatCell(at).key(), target) < 0)
        at = block_->cellAfter(FlatCell(at));
    if (at == end)
        goToRow(row_ + 1);
    else if (at != cell_)
        readCell(at);
}

void FileCursor::seek(const Key& target) {
    const bool rowEndsHere = state_ == State::AtCell && row_ + 1 < block_->rowCount();
    state_ = State::AtCell;
    knowsNextIndexKey_ = true;
    if (rowEndsHere && sameBytes(target.row, key_.row) && compareInRow(key_, target) <= 0) {
        walkTo(target);
        return;
    }
    if (compareBytes(target.row, file_.lastRow()) > 0) {
        exhaust();
        return;
    }
    if (compare(target, file_.indexKey(0)) < 0) {
        ++context_.counters.seeks;
        knowsNextIndexKey_ = false;
        enter(0);
        goToRow(0);
        return;
    }
    if (!blockCovers(target)) {
        ++context_.counters.seeks;
        enter(file_.findBlock(target));
    }
    const std::size_t row = block_->findRow(target.row);
    const bool inBlock = row < block_->rowCount();
    goToRow(row);
    if (inBlock && sameBytes(key_.row, target.row))
        walkTo(target);
}

void FileCursor::seekPreviousRow(std::string_view row) {
    const bool pastEnd = row.empty() || compareBytes(row, file_.lastRow()) > 0;
    if (!pastEnd && compareBytes(row, file_.firstRow()) <= 0) {
        exhaust();
        return;
    }
    // HBase seeks to the cell before the previous row, and then to that row.
    context_.counters.seeks += 2;
    if (pastEnd || !blockCovers({row}))
        enter(pastEnd ? file_.blockCount() - 1 : file_.findBlock({row}));
    std::size_t after = pastEnd ? block_->rowCount() : block_->findRow(row);
    if (after == 0) {
        if (number_ == 0) {
            exhaust();
            return;
        }
        enter(number_ - 1);
        after = block_->rowCount();
    }
    state_ = State::AtCell;
    knowsNextIndexKey_ = true;
    goToRow(after - 1);
    if (row_ == 0 && number_ > 0) {
        seek({key_.row});
        // The cell before a block's first row lies in another block, so HBase leaves this one and steps back in.
        uncharged_ |= row_ == 0;
        knowsNextIndexKey_ = row_ != 0;
    }
}

void FileCursor::seekLazily(const Key& target) {
    if (target.timestamp <= file_.maxTime()) {
        seek(target);
        return;
    }
    deferred_ = target;
    key_ = {target.row, target.qualifier, file_.maxTime()};
    state_ = State::Deferred;
}

void FileCursor::standInFor(const Key& column) {
    key_ = Key::after(column.row, column.qualifier);
    value_ = {};
    state_ = State::Placeholder;
}

bool FileCursor::canStepTo(const Key& target) const {
    const bool inRow = state_ == State::AtCell || (block_ && sameBytes(FlatCell(cell_).row(), key_.row));
    return inRow && knowsNextIndexKey_ && number_ + 1 < file_.blockCount() &&
           (row_ + 1 < block_->rowCount() || compare(file_.indexKey(number_ + 1), target) >= 0);
}

void FileCursor::chargeBlock() {
    uncharged_ = false;
    const auto size = static_cast<std::int64_t>(block_->payloadSize());
    context_.counters.blockBytes += size;
    context_.response.blockBytes += size;
    ++context_.counters.blocks;
    if (context_.trace)
        context_.trace->regions[tracedRegion_].files[tracedFile_].blocks.push_back(number_);
}

} // namespace rowsmith::lsm
