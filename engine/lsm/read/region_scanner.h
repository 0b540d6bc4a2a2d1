#pragma once

#include "engine/lsm/cell.h"
#include "engine/lsm/read/context.h"
#include "engine/lsm/read/family_scanner.h"
#include "engine/lsm/read/plan.h"
#include "engine/lsm/read/row_filter.h"
#include "engine/lsm/region/region.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace rowsmith::lsm {

/// Joins the families of one region into rows, and counts rows and further RPCs as a region server would.
class RegionScanner {
public:
    /// `rowsPerResponse` is empty for a get. All that the arguments point to must outlive the scanner.
    RegionScanner(RegionSnapshot snapshot, const ReadPlan& plan, const RowRange& range,
                  std::optional<std::int64_t> rowsPerResponse, ReadContext& context);
    RegionScanner(const RegionScanner&) = delete;
    RegionScanner& operator=(const RegionScanner&) = delete;

    const Region& region() const { return *region_; }

    /// Replaces `row` with the next row, whose views last until the next call. False at the end.
    bool next(std::vector<Cell>& row);
    /// After the end: whether the client would hear that no later region can match either.
    bool endsScan() const { return filter_ && filter_->finished() && read_.context.response.rows == 0; }

private:
    const Key* nextKey(const std::vector<FamilyScanner>& families) const;
    bool atStop() const;
    bool gather(std::vector<FamilyScanner>& families, std::string_view key, std::vector<Cell>& row);
    void addLazyFamilies(std::string_view key, std::vector<Cell>& row);
    void readRow(std::vector<Cell>& row);
    void sendResponse();

    std::shared_ptr<const Region> region_;
    std::unique_ptr<RowFilter> filter_;
    RegionRead read_;
    std::int64_t rowsPerResponse_;
    std::vector<FamilyScanner> families_;
    std::vector<FamilyScanner> lazyFamilies_; ///< Those that are read only for rows that pass the filter.
    bool skipsRows_ = false;
    bool finished_ = false;
    /// Where the current response began in the current row, and how full it was then.
    std::size_t cellsAlreadySent_ = 0;
    std::int64_t heapBytesBefore_ = 0;
};

} // namespace rowsmith::lsm
