#pragma once

#include "engine/lsm/cell.h"
#include "engine/lsm/read/context.h"
#include "engine/lsm/read/cursor_heap.h"
#include "engine/lsm/read/file_cursor.h"
#include "engine/lsm/read/matcher.h"
#include "engine/lsm/read/plan.h"
#include "engine/lsm/read/row_filter.h"
#include "engine/lsm/region/region.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace rowsmith::lsm {

/// What the families of one region's scanner have in common. It outlives them.
struct RegionRead {
    ReadContext& context;
    const Selection& select;
    RowRange range;
    std::uint64_t readPoint;
    RowFilter* filter;
    bool isScan;       ///< A get's response has no limits.
    bool pausesInRows; ///< Whether a response may end inside a row.
};

/// Reads one family of one region row by row, as HBase's StoreScanner does. A row that lies in just one plain file
/// takes short cuts, which give the same cells and counters.
class FamilyScanner {
public:
    FamilyScanner(const FamilyStore& store, const FamilyPlan& plan, const RegionRead& read);

    /// The cursor at the next cell, or null once the family has no more to give.
    const Cursor* top() const { return heap_.top(); }

    /// Appends the cells that pass from the row at the top. Returns true if it stopped inside the row because the
    /// response is full; the next call then goes on.
    bool readRow(std::vector<Cell>& out);
    /// Moves on to a row that is not below `row`.
    void seekRow(std::string_view row) { heap_.seek({row}, rowSeek()); }
    /// Passes over some rows that the filter would reject, and returns how many.
    std::size_t skipRejectedRows();
    void responseSent();

private:
    FileUse useOf(const HFile& file) const;
    void place(Cursor& cursor) const;
    CursorHeap::Seek rowSeek() const;
    FileCursor* topIfPlain() const;
    void startRow();
    void countExamined(std::size_t bytes);
    void examine(Cursor& cursor);
    bool takeRestOfRow(std::vector<Cell>& out);
    void takeCell(std::vector<Cell>& out);
    bool stepWhileCheap(const Key& target, const Key& column);
    void goToNextColumn(Key cell);
    void goToNextRow();
    void goToHint(const Key& cell);

    const RegionRead& read_;
    const FamilyPlan& plan_;
    std::string_view family_;
    std::vector<FileCursor> files_;
    std::unique_ptr<Cursor> memStore_;
    CursorHeap heap_;
    Matcher matcher_;
    bool oneRow_;
    CursorHeap::Seek columnSeek_;
    std::int64_t heapBytesPerCell_; ///< Beyond its size in a result.

    std::string_view row_;
    bool inRow_ = false;
    bool rowIsPlain_ = false;
    std::int64_t examinedBytes_ = 0;
    /// After this much, HBase ends the response and opens its files again as streams.
    std::int64_t streamAfter_;
};

} // namespace rowsmith::lsm
