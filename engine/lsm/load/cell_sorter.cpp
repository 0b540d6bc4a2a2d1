#include "engine/lsm/load/cell_sorter.h"

#include "engine/lsm/error.h"
#include "engine/lsm/read/plan.h"
#include "engine/lsm/util/key.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

namespace rowsmith::lsm {
namespace {

// A record: the row's length (2), the row, the size of the rest (4), and for each cell its family's number (2), the
// qualifier and the value. Each of those two follows its length: one byte, or 255 and four bytes.
constexpr std::size_t longLength = 255;
constexpr std::size_t largestRow = 1U << 30;
constexpr std::size_t writeSize = 1U << 20;

std::size_t fieldSize(std::string_view bytes) {
    return bytes.size() + (bytes.size() < longLength ? 1 : 5);
}

[[gnu::always_inline]] inline char* storeField(char* to, std::string_view bytes) {
    *to++ = static_cast<char>(std::min(bytes.size(), longLength));
    if (bytes.size() >= longLength)
        to = storeNative(to, static_cast<std::uint32_t>(bytes.size()));
    return storeBytes(to, bytes);
}

[[gnu::always_inline]] inline std::string_view readField(const char*& at) {
    std::size_t size = static_cast<unsigned char>(*at++);
    if (size == longLength) [[unlikely]]
        size = loadNative<std::uint32_t>(std::exchange(at, at + 4));
    return {std::exchange(at, at + size), size};
}

std::string_view cellsOf(const char* record) {
    const char* size = record + 2 + sizedRow(record).size();
    return {size + 4, loadNative<std::uint32_t>(size)};
}

std::string_view wholeRecord(const char* record) {
    const std::string_view cells = cellsOf(record);
    return {record, cells.data() + cells.size()};
}

/// Sorted records, from memory or from a file.
class Run {
public:
    explicit Run(std::span<const SortEntry> entries) : entries_(entries) { advance(); }
    explicit Run(std::unique_ptr<MappedFile> file) : file_(std::move(file)), rest_(file_->bytes()) { advance(); }

    /// Null at the end. It stays valid as long as the run.
    const char* record() const { return record_; }

    void advance() {
        if (!entries_.empty()) {
            constexpr std::size_t lookAhead = 12;
            const char* later = entries_[std::min(lookAhead, entries_.size() - 1)].record;
            for (int line = 0; line < 4; ++line)
                __builtin_prefetch(later + 64 * line);
            record_ = entries_.front().record;
            entries_ = entries_.subspan(1);
        } else if (!rest_.empty()) {
            record_ = rest_.data();
            const std::size_t offset = record_ - file_->bytes().data();
            if (offset - released_ >= writeSize) {
                // From the start, since the system may have mapped earlier pages again along with a later one.
                file_->release(offset);
                released_ = offset;
            }
            rest_.remove_prefix(wholeRecord(record_).size());
        } else {
            record_ = nullptr;
        }
    }

private:
    std::span<const SortEntry> entries_;
    std::unique_ptr<MappedFile> file_;
    std::string_view rest_;
    std::size_t released_ = 0;
    const char* record_ = nullptr;
};

/// Gives the records of several runs by row, and for one row in the order of the runs.
class Merge {
public:
    explicit Merge(std::span<Run> runs) {
        for (Run& run : runs)
            if (run.record())
                heap_.push_back(&run);
        std::ranges::make_heap(heap_, later);
    }

    const char* record() const { return heap_.empty() ? nullptr : heap_.front()->record(); }

    void advance() {
        if (heap_.size() > 1)
            std::ranges::pop_heap(heap_, later);
        heap_.back()->advance();
        if (!heap_.back()->record())
            heap_.pop_back();
        else if (heap_.size() > 1)
            std::ranges::push_heap(heap_, later);
    }

private:
    static constexpr auto later = [](const Run* left, const Run* right) {
        const int order = compareBytes(sizedRow(left->record()), sizedRow(right->record()));
        return order != 0 ? order > 0 : left > right;
    };

    std::vector<Run*> heap_;
};

constexpr auto columnBefore = [](const SortedCell& left, const SortedCell& right) {
    return left.family != right.family ? left.family < right.family : compareBytes(left.qualifier, right.qualifier) < 0;
};

/// Puts one row's cells in order and keeps the last of each column.
class ColumnSorter {
public:
    std::span<const SortedCell> sort(std::span<const SortedCell> cells) {
        if (isStrictlySorted(cells))
            return cells;
        // Most rows bring their columns in the same order as the row before.
        if (order_.size() == cells.size() && isStrictlySorted(arrange(cells)))
            return sorted_;
        order_.resize(cells.size());
        std::iota(order_.begin(), order_.end(), 0);
        std::ranges::sort(order_, [&](std::size_t left, std::size_t right) {
            return columnBefore(cells[left], cells[right]) ||
                   (left > right && !columnBefore(cells[right], cells[left]));
        });
        arrange(cells);
        sorted_.erase(std::unique(sorted_.begin(), sorted_.end(), std::not_fn(columnBefore)), sorted_.end());
        return sorted_;
    }

private:
    static bool isStrictlySorted(std::span<const SortedCell> cells) {
        return std::ranges::adjacent_find(cells, std::not_fn(columnBefore)) == cells.end();
    }

    std::span<const SortedCell> arrange(std::span<const SortedCell> cells) {
        sorted_.clear();
        for (const std::size_t index : order_)
            sorted_.push_back(cells[index]);
        return sorted_;
    }

    std::vector<std::size_t> order_;
    std::vector<SortedCell> sorted_;
};

} // namespace

CellSorter::CellSorter(const TableDescriptor& table, const BulkLoadOptions& options, FileSystem& fileSystem,
                       std::function<std::filesystem::path()> newPath)
    : table_(table), options_(options), fileSystem_(fileSystem), newPath_(std::move(newPath)), temporary_(fileSystem) {}

void CellSorter::throwIfStopped() const {
    if (options_.stop.stop_requested())
        throw Cancelled();
}

void CellSorter::add(std::string_view row, std::span<const ColumnValue> cells) {
    throwIfStopped();
    checkRow(row);
    std::size_t size = 0;
    for (const ColumnValue& cell : cells)
        size += 2 + fieldSize(cell.qualifier) + fieldSize(cell.value);
    if (size == 0)
        return;
    if (size > maxCellSize / 2)
        for (const ColumnValue& cell : cells)
            checkCellSize(row, cell.family, cell.qualifier, cell.value);
    if (size > largestRow)
        throw RequestError("a row has at most 1 GiB");

    char* const record = pile_.records.allocate(2 + row.size() + 4 + size);
    char* to = storeBytes(storeBig(record, static_cast<std::uint16_t>(row.size())), row);
    to = storeNative(to, static_cast<std::uint32_t>(size));
    std::size_t family = 0;
    for (const ColumnValue& cell : cells) {
        if (!sameBytes(cell.family, table_.families[family].name))
            family = familyIndex(table_, cell.family);
        to = storeField(storeField(storeNative(to, static_cast<std::uint16_t>(family)), cell.qualifier), cell.value);
    }
    pile_.entries.push_back(SortEntry::of(record, row));
    if (pile_.records.size() + 2 * pile_.entries.size() * sizeof(SortEntry) >= options_.memoryBytes / 2)
        spill();
}

void CellSorter::spill() {
    Pile empty = spilling_.valid() ? spilling_.get() : Pile();
    std::unique_ptr<WritableFile> file = temporary_.create(runs_.emplace_back(newPath_()));
    const auto writeRun = [this](Pile pile, std::unique_ptr<WritableFile> out) {
        sortByRow(pile.entries);
        Buffer bytes;
        for (Run run(pile.entries); run.record(); run.advance()) {
            bytes.bytes(wholeRecord(run.record()));
            if (bytes.size() >= writeSize) {
                throwIfStopped();
                out->append(bytes.view());
                bytes.clear();
            }
        }
        out->append(bytes.view());
        pile.records.rewind();
        pile.entries.clear();
        return pile;
    };
    spilling_ = std::async(std::launch::async, writeRun, std::exchange(pile_, std::move(empty)), std::move(file));
}

std::int64_t CellSorter::drain(const RowVisitor& visit) {
    throwIfStopped();
    Pile last = std::exchange(pile_, {});
    sortByRow(last.entries);
    if (spilling_.valid())
        spilling_.get();
    std::vector<Run> runs;
    runs.reserve(runs_.size() + 1);
    for (const std::filesystem::path& path : runs_) {
        runs.emplace_back(fileSystem_.map(path));
        discard(fileSystem_, path);
    }
    runs.emplace_back(last.entries);

    std::int64_t replaced = 0;
    std::vector<SortedCell> cells;
    ColumnSorter columns;
    for (Merge merge(runs); merge.record();) {
        throwIfStopped();
        const std::string_view row = sizedRow(merge.record());
        cells.clear();
        do {
            const std::string_view bytes = cellsOf(merge.record());
            for (const char* at = bytes.data(); at != bytes.data() + bytes.size();) {
                SortedCell& cell = cells.emplace_back();
                cell.family = loadNative<std::uint16_t>(std::exchange(at, at + 2));
                setView(cell.qualifier, readField(at));
                setView(cell.value, readField(at));
            }
            merge.advance();
        } while (merge.record() && sameBytes(sizedRow(merge.record()), row));
        const std::span<const SortedCell> sorted = columns.sort(cells);
        replaced += std::ssize(cells) - std::ssize(sorted);
        visit(row, sorted);
    }
    return replaced;
}

} // namespace rowsmith::lsm
