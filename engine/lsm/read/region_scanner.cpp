#include "engine/lsm/read/region_scanner.h"

#include <algorithm>
#include <span>
#include <utility>

namespace rowsmith::lsm {
namespace {

bool isAt(const FamilyScanner& family, std::string_view row) {
    return family.top() && sameBytes(family.top()->key().row, row);
}

bool anyIsAt(std::span<const FamilyScanner> families, std::string_view row) {
    return std::ranges::any_of(families, [&](const FamilyScanner& family) { return isAt(family, row); });
}

} // namespace

RegionScanner::RegionScanner(RegionSnapshot snapshot, const ReadPlan& plan, const RowRange& range,
                             std::optional<std::int64_t> rowsPerResponse, ReadContext& context)
    : region_(std::move(snapshot.region)),
      filter_(plan.select.filter ? makeRowFilter(*plan.select.filter, range.reversed) : nullptr),
      read_{.context = context,
            .select = plan.select,
            .range = range,
            .readPoint = snapshot.readPoint,
            .filter = filter_.get(),
            .isScan = rowsPerResponse.has_value(),
            .pausesInRows = rowsPerResponse && !(filter_ && filter_->judgesRows())},
      rowsPerResponse_(rowsPerResponse.value_or(1)) {
    context.response = {};
    if (context.trace)
        context.trace->regions.push_back({region_->id, region_->server});
    families_.reserve(plan.families.size());
    for (const FamilyPlan& family : plan.families) {
        // HBase cannot load families lazily in reverse.
        const bool lazy = filter_ && !range.reversed && !filter_->needs(family.family->name);
        (lazy ? lazyFamilies_ : families_).emplace_back(region_->families[family.index], family, read_);
    }
    skipsRows_ = filter_ && filter_->judgesRows() && filter_->forgetsRows() && families_.size() == 1 &&
                 !range.reversed && !range.isOneRow();
}

[[gnu::always_inline]] inline const Key* RegionScanner::nextKey(const std::vector<FamilyScanner>& families) const {
    const Key* first = nullptr;
    for (const FamilyScanner& family : families)
        if (family.top() && (!first || (compareBytes(family.top()->key().row, first->row) < 0) != read_.range.reversed))
            first = &family.top()->key();
    return first;
}

[[gnu::always_inline]] inline bool RegionScanner::atStop() const {
    const Key* key = nextKey(families_);
    return !key || read_.range.endsBefore(key->row);
}

void RegionScanner::sendResponse() {
    ++read_.context.counters.rpcs;
    read_.context.response = {};
    heapBytesBefore_ = 0;
    for (std::vector<FamilyScanner>* families : {&families_, &lazyFamilies_})
        for (FamilyScanner& family : *families)
            family.responseSent();
}

/// At least one family must be at the row. Returns true if the response filled up just as the row ended.
[[gnu::always_inline]] inline bool RegionScanner::gather(std::vector<FamilyScanner>& families, std::string_view key,
                                                         std::vector<Cell>& row) {
    ++read_.context.counters.rowsScanned;
    const bool alone = families.size() == 1;
    for (FamilyScanner& family : families) {
        for (bool more = alone || isAt(family, key); more;) {
            more = family.readRow(row);
            if (!read_.pausesInRows || !read_.context.response.full())
                continue;
            if (!anyIsAt(families, key))
                return true;
            sendResponse();
            cellsAlreadySent_ = row.size();
        }
    }
    return false;
}

void RegionScanner::addLazyFamilies(std::string_view key, std::vector<Cell>& row) {
    for (FamilyScanner& family : lazyFamilies_)
        family.seekRow(key);
    if (!anyIsAt(lazyFamilies_, key))
        return;
    gather(lazyFamilies_, key, row);
    if (!std::ranges::is_sorted(row, {}, &Cell::family))
        std::ranges::stable_sort(row, {}, &Cell::family);
}

/// Leaves `row` empty if nothing of the next row passes.
[[gnu::always_inline]] inline void RegionScanner::readRow(std::vector<Cell>& row) {
    Counters& counters = read_.context.counters;
    Response& response = read_.context.response;
    const std::string_view key = nextKey(families_)->row;
    if (filter_ && (filter_->finished() || filter_->rejectsRowKey(key))) {
        ++counters.rowsFiltered;
        finished_ = true;
        return;
    }

    cellsAlreadySent_ = 0;
    heapBytesBefore_ = response.heapBytes;
    // A server that has to answer at once neither judges the row nor looks whether another follows.
    if (!gather(families_, key, row)) {
        finished_ = atStop();
        if (row.size() == cellsAlreadySent_ || (filter_ && filter_->rejectsRow())) {
            ++counters.rowsFiltered;
            row.resize(cellsAlreadySent_);
            response.heapBytes = heapBytesBefore_;
        } else if (!lazyFamilies_.empty()) {
            addLazyFamilies(key, row);
        }
    }
    response.rows += row.size() > cellsAlreadySent_ ? 1 : 0;
    if (filter_) {
        filter_->nextRow();
        finished_ |= filter_->finished() && (!row.empty() || response.full());
    }
}

bool RegionScanner::next(std::vector<Cell>& row) {
    ReadContext& context = read_.context;
    for (row.clear(); row.empty(); readRow(row)) {
        if (finished_)
            return false;
        if (read_.isScan && (context.response.full() || context.response.rows >= rowsPerResponse_))
            sendResponse();
        context.pinned.clear();
        if (skipsRows_) {
            const auto skipped = static_cast<std::int64_t>(families_.front().skipRejectedRows());
            context.counters.rowsScanned += skipped;
            context.counters.rowsFiltered += skipped;
        }
        if (atStop())
            return false;
    }

    std::size_t bytes = row.size() * (resultCellOverhead + row.front().row.size());
    for (const Cell& cell : row)
        bytes += cell.family.size() + cell.qualifier.size() + cell.value.size();
    context.counters.resultBytes += static_cast<std::int64_t>(bytes);
    context.counters.cellsReturned += static_cast<std::int64_t>(row.size());
    ++context.counters.rowsReturned;
    return true;
}

} // namespace rowsmith::lsm
