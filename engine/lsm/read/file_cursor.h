#pragma once

#include "engine/lsm/hfile/block.h"
#include "engine/lsm/hfile/hfile.h"
#include "engine/lsm/read/context.h"
#include "engine/lsm/read/cursor.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

namespace rowsmith::lsm {

/// A cursor on an HFile that enters the blocks that HBase's StoreFileScanner would enter, and so is charged for the
/// same ones. Keys given to it must stay valid until it has moved past them.
class FileCursor final : public Cursor {
public:
    /// With a trace, the file's entry must be the last one in it.
    FileCursor(const HFile& file, int age, ReadContext& context);

    const HFile& file() const { return file_; }

    std::uint64_t sequence() const override { return block_->sequenceOf(FlatCell(cell_)); }
    void next() override {
        if (following_ == block_->rowStart(row_ + 1))
            goToRow(row_ + 1);
        else
            readCell(following_);
    }
    void seek(const Key& target) override;
    void seekPreviousRow(std::string_view row) override;

    /// Puts the seek off if the file is too old to hold `target` itself.
    void seekLazily(const Key& target);
    void completeSeek() { seek(deferred_); }
    void standInFor(const Key& column);
    /// Whether HBase would step to `target` rather than seek: it knows that `target` is not beyond the next block.
    bool canStepTo(const Key& target) const;
    /// From a placeholder, goes back to the cell where the cursor really is.
    void dropPlaceholder() {
        state_ = State::AtCell;
        readCell(cell_);
    }

    /// Counts the current block, once for each visit.
    void charge() {
        if (uncharged_) [[unlikely]]
            chargeBlock();
    }
    void forgetCharge() { uncharged_ = block_ != nullptr; }
    /// As a new cursor would.
    void startAgainAt(const Key& target) {
        exhaust();
        seek(target);
    }

    // For reading many cells at once. These need `State::AtCell`.
    const Block& block() const { return *block_; }
    std::size_t row() const { return row_; }
    const char* cell() const { return cell_; }
    /// Goes to the start of a row of this block, or with `rowCount()` to the next block.
    [[gnu::always_inline]] void goToRow(std::size_t row) {
        if (row == block_->rowCount()) [[unlikely]] {
            nextBlock();
            return;
        }
        row_ = row;
        readCell(block_->rowStart(row));
    }

private:
    [[gnu::always_inline]] void readCell(const char* start) {
        const FlatCell cell(start);
        cell_ = start;
        following_ = block_->cellAfter(cell);
        show(cell);
    }
    bool blockCovers(const Key& target) const;
    void enter(std::size_t number, std::shared_ptr<const Block> block);
    void enter(std::size_t number);
    void exhaust();
    void nextBlock();
    void walkTo(const Key& target);
    void chargeBlock();

    const HFile& file_;
    ReadContext& context_;
    std::size_t tracedRegion_ = 0;
    std::size_t tracedFile_ = 0;
    std::shared_ptr<const Block> block_;
    std::size_t number_ = 0;
    std::size_t row_ = 0;
    const char* cell_ = nullptr;
    const char* following_ = nullptr;
    bool uncharged_ = false;
    bool knowsNextIndexKey_ = false; ///< HBase learns it in a seek, and forgets it on stepping into another block.
    Key deferred_;
};

/// Null for a cursor on a MemStore.
inline FileCursor* asFile(Cursor* cursor) {
    return cursor->onFile() ? static_cast<FileCursor*>(cursor) : nullptr;
}

} // namespace rowsmith::lsm
