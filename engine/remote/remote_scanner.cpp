#include "engine/remote/remote_scanner.h"

#include "engine/remote/wire_forms.h"

#include <algorithm>

// The gateway always includes a scan's start and excludes its stop, so other bounds are widened and trimmed here.

namespace rowsmith {
namespace {

constexpr int64_t firstPageRows = 500;
constexpr int64_t pageBytes = 2 << 20;

/// A key just below this one; empty (open) if none is short enough to be of use.
std::string justBefore(std::string key) {
    constexpr size_t padding = 9;
    if (key.empty() || key.back() == '\0')
        return key.substr(0, key.size() - 1);
    --key.back();
    return key.append(std::min(padding, lsm::maxRowLength - key.size()), '\xff');
}

std::string justAfter(const std::string& key) {
    return key.size() < lsm::maxRowLength ? key + '\0' : lsm::prefixEnd(key);
}

} // namespace

RemoteScanner::RemoteScanner(Connection& connection, std::string table, lsm::Scan scan)
    : connection_(connection), table_(std::move(table)), rest_(std::move(scan)) {}

lsm::RowView RemoteScanner::next() {
    while (rest_.limit == 0 || counters_.rowsReturned < rest_.limit) {
        if (position_ == page_.size()) {
            if (lastPage_)
                break;
            fetch();
        } else if (const wire::Row& row = page_[position_++]; !isBeforeStart(row.key) && !isPastStop(row.key)) {
            wire::viewCells(row, cells_, counters_);
            return cells_;
        }
    }
    return {};
}

void RemoteScanner::fetch() {
    if (!page_.empty()) {
        rest_.startRow = page_.back().key;
        rest_.includeStart = false;
    }
    page_.clear();
    position_ = 0;
    const bool skipsStart = !rest_.includeStart && !rest_.startRow.empty();
    lastPage_ =
        !rest_.startRow.empty() && (isPastStop(rest_.startRow) || (skipsStart && rest_.startRow == rest_.stopRow));
    if (lastPage_)
        return;

    int64_t rows = counters_.rowsReturned == 0
                       ? firstPageRows
                       : std::max<int64_t>(1, pageBytes * counters_.rowsReturned / counters_.resultBytes);
    if (rest_.limit > 0)
        rows = std::min(rows, rest_.limit - counters_.rowsReturned);
    wire::Scan request = wire::scanOf(rest_);
    request.limit = static_cast<int32_t>(rows + (skipsStart && rest_.reversed ? 1 : 0));
    request.__set_startRow(skipsStart && !rest_.reversed ? justAfter(rest_.startRow) : rest_.startRow);
    request.__set_stopRow(!rest_.includeStop || rest_.stopRow.empty() ? rest_.stopRow
                          : rest_.reversed                            ? justBefore(rest_.stopRow)
                                                                      : justAfter(rest_.stopRow));
    connection_.call(table_, [&](auto& client) { client.getScannerResults(page_, table_, request, request.limit); });
    ++counters_.rpcs;
    lastPage_ = std::ssize(page_) < request.limit;
}

bool RemoteScanner::isBeforeStart(const std::string& row) const {
    return !rest_.includeStart && row == rest_.startRow;
}

bool RemoteScanner::isPastStop(const std::string& row) const {
    if (rest_.stopRow.empty())
        return false;
    return row == rest_.stopRow ? !rest_.includeStop : (row > rest_.stopRow) != rest_.reversed;
}

} // namespace rowsmith
