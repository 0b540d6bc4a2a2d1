#include "engine/lsm/read/family_scanner.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace rowsmith::lsm {
namespace {

using Seek = CursorHeap::Seek;

constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

// The size of a cell's objects in a JVM with compressed pointers, less the bytes that results count.
constexpr std::int64_t flatCellHeapBytes = 34;
constexpr std::int64_t decodedCellHeapBytes = 96;

constexpr std::int64_t Counters::* counterOf(FileUse use) {
    switch (use) {
    case FileUse::SkippedByTime:
        return &Counters::filesSkippedByTime;
    case FileUse::SkippedByKeyRange:
        return &Counters::filesSkippedByKeyRange;
    case FileUse::SkippedByBloom:
        return &Counters::filesSkippedByBloom;
    case FileUse::Opened:
        break;
    }
    return &Counters::filesOpened;
}

std::size_t resultSize(const Cursor& cursor, std::string_view family) {
    const Key& key = cursor.key();
    return resultCellOverhead + key.row.size() + family.size() + key.qualifier.size() + cursor.value().size();
}

[[gnu::always_inline]] inline void append(std::vector<Cell>& out, std::string_view row, std::string_view family,
                                          const Key& key, std::string_view value) {
    Cell& cell = out.emplace_back();
    setView(cell.row, row);
    setView(cell.family, family);
    setView(cell.qualifier, key.qualifier);
    setView(cell.value, value);
    cell.timestamp = key.timestamp;
}

} // namespace

FamilyScanner::FamilyScanner(const FamilyStore& store, const FamilyPlan& plan, const RegionRead& read)
    : read_(read), plan_(plan), family_(plan.family->name), heap_(read.range.reversed),
      matcher_(plan, read.select, read.filter, read.context.counters), oneRow_(read.range.isOneRow()),
      columnSeek_(plan.columns.size() > (oneRow_ ? 1U : 0U) ? Seek::UnlessRuledOut : rowSeek()),
      heapBytesPerCell_(plan.family->encoding == Encoding::None ? flatCellHeapBytes : decodedCellHeapBytes),
      streamAfter_(read.isScan && !oneRow_ ? std::int64_t{4} * plan.family->blockSize : never) {
    std::vector<Cursor*> cursors;
    cursors.reserve(store.files.size() + 1);
    if (store.memStore->overlaps(read.select.time, plan.oldestAlive)) {
        memStore_ = store.memStore->cursor(read.readPoint);
        cursors.push_back(memStore_.get());
    }
    files_.reserve(store.files.size());
    auto age = static_cast<int>(store.files.size());
    for (const std::shared_ptr<const HFile>& file : store.files) {
        const FileUse use = useOf(*file);
        ++(read.context.counters.*counterOf(use));
        if (read.context.trace)
            read.context.trace->regions.back().files.push_back({file->id(), plan.family->name, use});
        if (use == FileUse::Opened)
            cursors.push_back(&files_.emplace_back(*file, age, read.context));
        --age;
    }
    for (Cursor* cursor : cursors)
        place(*cursor);
    heap_.start(std::move(cursors));
}

FileUse FamilyScanner::useOf(const HFile& file) const {
    const TimeRange& time = read_.select.time;
    if (file.minTime() >= time.max || file.maxTime() < std::max(time.min, plan_.oldestAlive))
        return FileUse::SkippedByTime;
    const RowRange& range = read_.range;
    const std::string_view low = range.reversed ? range.stop : range.start;
    const std::string_view high = range.reversed ? range.start : range.stop;
    if (compareBytes(file.lastRow(), low) < 0 || (!high.empty() && compareBytes(file.firstRow(), high) > 0))
        return FileUse::SkippedByKeyRange;
    if (oneRow_ && file.bloomKind() == Bloom::Row && !file.mayHaveRow(low))
        return FileUse::SkippedByBloom;
    if (oneRow_ && file.bloomKind() == Bloom::RowCol && plan_.columns.size() == 1 &&
        !file.mayHaveColumn(low, plan_.columns[0]))
        return FileUse::SkippedByBloom;
    return FileUse::Opened;
}

Seek FamilyScanner::rowSeek() const {
    return plan_.columns.empty() ? Seek::Now : Seek::Lazily;
}

void FamilyScanner::place(Cursor& cursor) const {
    const RowRange& range = read_.range;
    const Key start{range.start};
    FileCursor* file = asFile(&cursor);
    if (range.reversed && (range.start.empty() || !range.includeStart))
        cursor.seekPreviousRow(range.start);
    else if (range.reversed)
        CursorHeap::seekOneBackwards(cursor, start);
    else if (!file || plan_.columns.empty() || !range.includeStart)
        cursor.seek(start);
    // With named columns, the start of the row matters only for its family markers. The placeholder makes HBase count
    // the start row as scanned even if it does not exist.
    else if (file->file().bloomKind() != Bloom::RowCol && !plan_.columns[0].empty() &&
             !file->file().mayHaveFamilyMarker(start.row))
        file->standInFor(start);
    else
        CursorHeap::seekOne(cursor, start, Seek::UnlessRuledOut);
}

/// The top cursor, if every cell of its file is a live put within the time range and the only version there.
[[gnu::always_inline]] inline FileCursor* FamilyScanner::topIfPlain() const {
    FileCursor* cursor = asFile(heap_.top());
    if (!cursor || cursor->state() != Cursor::State::AtCell)
        return nullptr;
    const HFile& file = cursor->file();
    const TimeRange& time = read_.select.time;
    return file.plain() && file.maxTime() < time.max && file.minTime() >= std::max(time.min, plan_.oldestAlive)
               ? cursor
               : nullptr;
}

[[gnu::always_inline]] inline void FamilyScanner::startRow() {
    row_ = heap_.top()->key().row;
    matcher_.startRow();
    const FileCursor* plain = topIfPlain();
    if (plan_.columns.empty()) {
        rowIsPlain_ = plain && !(heap_.second() && sameBytes(heap_.second()->key().row, row_));
    } else {
        // Which cells HBase looks at on its way to named columns must make no difference to any counter.
        rowIsPlain_ = plain && !heap_.second() && streamAfter_ == never && !oneRow_ && !read_.range.reversed &&
                      plain->row() + 1 < plain->block().rowCount();
    }
}

[[gnu::always_inline]] inline void FamilyScanner::countExamined(std::size_t bytes) {
    examinedBytes_ += static_cast<std::int64_t>(bytes);
    if (examinedBytes_ > streamAfter_) [[unlikely]]
        read_.context.response.cutShort = true;
}

[[gnu::always_inline]] inline void FamilyScanner::examine(Cursor& cursor) {
    if (FileCursor* file = asFile(&cursor))
        file->charge();
    countExamined(resultSize(cursor, family_));
}

/// Takes what is wanted of the row as far as the current block holds it, unless the response might fill up on the way.
[[gnu::always_inline]] inline bool FamilyScanner::takeRestOfRow(std::vector<Cell>& out) {
    FileCursor& cursor = *static_cast<FileCursor*>(heap_.top());
    const Block& block = cursor.block();
    const char* const end = block.rowStart(cursor.row() + 1);
    Response& response = read_.context.response;
    const auto mostCells = static_cast<std::int64_t>(block.cellsInRow(cursor.row()));
    const std::int64_t mostBytes = end - cursor.cell() + 4 * mostCells;
    if (read_.pausesInRows && (examinedBytes_ + mostBytes > streamAfter_ ||
                               response.heapBytes + mostBytes + mostCells * heapBytesPerCell_ >= Response::heapLimit))
        return false;

    cursor.charge();
    const std::string_view row = row_;
    const std::string_view family = family_;
    const std::size_t before = out.size();
    std::size_t bytes = 0;
    const auto take = [&](const FlatCell& cell) __attribute__((always_inline)) {
        append(out, row, family, cell.key(), cell.value());
        bytes += cell.size() + 4;
    };
    const char* at = cursor.cell();
    if (plan_.columns.empty()) {
        while (at != end) {
            const FlatCell cell(at);
            take(cell);
            at = block.cellAfter(cell);
        }
    }
    for (auto wanted = plan_.columns.begin(); wanted != plan_.columns.end() && at != end;) {
        const FlatCell cell(at);
        const int order = compareBytes(cell.key().qualifier, *wanted);
        if (order == 0)
            take(cell);
        if (order <= 0)
            at = block.cellAfter(cell);
        if (order >= 0)
            ++wanted;
    }
    countExamined(bytes);
    response.heapBytes += static_cast<std::int64_t>(bytes + (out.size() - before) * heapBytesPerCell_);
    cursor.goToRow(cursor.row() + 1);
    heap_.topMovedOnFrom(row);
    return true;
}

void FamilyScanner::takeCell(std::vector<Cell>& out) {
    Cursor& cursor = *heap_.top();
    examine(cursor);
    const Key& key = cursor.key();
    const Matcher::Verdict verdict = matcher_.match(key, cursor.value());
    if (verdict.include) {
        const bool stripped = read_.filter && read_.filter->stripsValue();
        append(out, row_, family_, key, cursor.value().substr(0, stripped ? 0 : std::string_view::npos));
        read_.context.response.heapBytes += static_cast<std::int64_t>(resultSize(cursor, family_)) + heapBytesPerCell_;
    }
    // Family markers lie among the cells with an empty qualifier, so a jump within the row could miss one.
    const bool amongMarkers = key.qualifier.empty() && cursor.state() == Cursor::State::AtCell;
    if (verdict.move == Matcher::Move::NextRow)
        goToNextRow();
    else if (verdict.move == Matcher::Move::ToHint)
        goToHint(key);
    else if (verdict.move == Matcher::Move::NextColumn && !amongMarkers)
        goToNextColumn(key);
    else
        heap_.next();
}

bool FamilyScanner::readRow(std::vector<Cell>& out) {
    if (!std::exchange(inRow_, false))
        startRow();
    RowFilter* const filter = read_.filter;
    if (filter && filter->finished()) {
        examine(*heap_.top());
        heap_.clear();
        return false;
    }
    for (;;) {
        if (!rowIsPlain_ || (filter && !filter->includesRestOfRow()) || !takeRestOfRow(out))
            takeCell(out);
        Cursor* const top = heap_.top();
        if (!top)
            return false;
        const bool sameRow = sameBytes(top->key().row, row_);
        if (read_.pausesInRows && read_.context.response.full())
            return inRow_ = sameRow;
        if (!sameRow) {
            // HBase learns that the row has ended by looking at the next cell, and pays for that cell's block.
            examine(*top);
            if (oneRow_)
                heap_.clear();
            return false;
        }
    }
}

/// Steps past the cells of `column`, or of its row if it lies after the row, while `target` is known to be near.
bool FamilyScanner::stepWhileCheap(const Key& target, const Key& column) {
    for (;;) {
        FileCursor* file = asFile(heap_.top());
        if (!file || !file->canStepTo(target))
            return false;
        // This leads back to columns that are done with, which the matcher passes over, but HBase pays for them.
        if (file->state() == Cursor::State::Placeholder)
            file->dropPlaceholder();
        heap_.next();
        if (!top() || !(column.afterRow || sameBytes(top()->key().qualifier, column.qualifier)) ||
            !sameBytes(top()->key().row, row_))
            return true;
    }
}

void FamilyScanner::goToNextColumn(Key cell) {
    const std::string_view* wanted = matcher_.wantedColumn();
    const bool fromPlaceholder = cell.timestamp == oldestTimestamp;
    if (!stepWhileCheap(wanted ? Key{row_, *wanted} : Key::after(row_), cell) || fromPlaceholder)
        heap_.seek(wanted ? Key{row_, *wanted} : Key::after(row_, cell.qualifier), columnSeek_);
}

void FamilyScanner::goToNextRow() {
    const Key end = Key::after(row_);
    if (oneRow_)
        heap_.clear();
    else if (!read_.range.reversed)
        heap_.seek(end, Seek::Now);
    else if (!stepWhileCheap(end, end))
        heap_.seekPreviousRow(row_);
}

void FamilyScanner::goToHint(const Key& cell) {
    const Key hint = read_.filter->hint(cell);
    const int rowOrder = compareBytes(hint.row, row_);
    if (read_.range.reversed ? rowOrder < 0 && !hint.row.empty() : rowOrder > 0)
        heap_.seek(hint, rowSeek());
    else if (!read_.range.reversed && rowOrder == 0 && !cell.qualifier.empty() && compareInRow(hint, cell) > 0)
        heap_.seek(hint, columnSeek_);
    else
        heap_.next();
}

std::size_t FamilyScanner::skipRejectedRows() {
    FileCursor* cursor = streamAfter_ == never && top() ? topIfPlain() : nullptr;
    if (!cursor || cursor->cell() != cursor->block().rowStart(cursor->row()))
        return 0;
    // It lands on a row of this block that the usual path would examine too, so no block's charge changes.
    const Block& block = cursor->block();
    std::size_t last = block.rowCount() - 1;
    for (const std::string_view bound :
         {read_.range.stop, heap_.second() ? heap_.second()->key().row : std::string_view()}) {
        if (bound.empty() || compareBytes(bound, block.rowKey(last)) > 0)
            continue;
        if (compareBytes(bound, cursor->key().row) <= 0)
            return 0;
        last = std::max<std::size_t>(block.findRow(bound), 1) - 1;
    }
    const std::size_t first = cursor->row();
    std::size_t row = first;
    for (; row < last && read_.filter->surelyRejects(family_, block, row); ++row)
        __builtin_prefetch(block.rowStart(std::min(row + 4, last)));
    if (row != first)
        cursor->goToRow(row);
    return row - first;
}

void FamilyScanner::responseSent() {
    if (examinedBytes_ < streamAfter_)
        return;
    streamAfter_ = never;
    for (FileCursor& file : files_)
        file.forgetCharge();
    if (files_.size() < 2 || read_.range.reversed || !top() || top()->state() != Cursor::State::AtCell)
        return;
    // The streams all start at the current cell, also in files that had jumped further.
    const Key current = top()->key();
    std::vector<Cursor*> cursors;
    if (memStore_)
        cursors.push_back(memStore_.get());
    for (FileCursor& file : files_) {
        file.startAgainAt(current);
        cursors.push_back(&file);
    }
    heap_.start(std::move(cursors));
}

} // namespace rowsmith::lsm
