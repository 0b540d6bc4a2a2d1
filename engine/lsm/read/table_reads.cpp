#include "engine/lsm/read/table_reads.h"

#include "engine/lsm/error.h"
#include "engine/lsm/read/region_scanner.h"

#include <limits>
#include <optional>
#include <utility>
#include <vector>

namespace rowsmith::lsm {
namespace {

class TableScanner final : public Scanner {
public:
    TableScanner(std::shared_ptr<const TableData> table, Scan scan, ReadTrace* trace)
        : table_(std::move(table)), scan_(std::move(scan)), plan_(table_->descriptor(), scan_.select, table_->clock()),
          context_{counters_, trace} {
        if (scan_.limit < 0 || scan_.caching < 0)
            throw RequestError("a scan's limit and caching must not be negative");
        if (!scan_.reversed && !scan_.startRow.empty() && !std::exchange(scan_.includeStart, true))
            scan_.startRow += '\0';
        row_.reserve(16);
        openRegion();
    }

    RowView next() override {
        if (scan_.limit > 0 && counters_.rowsReturned == scan_.limit)
            region_.reset();
        for (; region_; nextRegion()) {
            if (region_->next(row_)) {
                region_->region().load->reads.fetch_add(1, std::memory_order_relaxed);
                return row_;
            }
        }
        return {};
    }

    const Counters& counters() const override { return counters_; }

private:
    void openRegion() {
        const bool before = scan_.reversed && (scan_.startRow.empty() || !scan_.includeStart);
        ++counters_.regions;
        ++counters_.rpcs;
        region_.emplace(before ? table_->regions().findBefore(scan_.startRow) : table_->regions().find(scan_.startRow),
                        plan_,
                        RowRange{scan_.startRow, scan_.stopRow, scan_.includeStart, scan_.includeStop, scan_.reversed},
                        scan_.caching > 0 ? scan_.caching : std::numeric_limits<std::int32_t>::max(), context_);
    }

    void nextRegion() {
        const Region& region = region_->region();
        std::string border = scan_.reversed ? region.startRow : region.endRow;
        const std::string& stop = scan_.stopRow;
        const bool beyondStop =
            !stop.empty() &&
            (scan_.reversed ? border <= stop : border > stop || (border == stop && !scan_.includeStop));
        const bool last = border.empty() || beyondStop || region_->endsScan();
        region_.reset();
        if (last)
            return;
        scan_.startRow = std::move(border);
        scan_.includeStart = !scan_.reversed;
        openRegion();
    }

    std::shared_ptr<const TableData> table_;
    Scan scan_; ///< Its start moves on with each region.
    ReadPlan plan_;
    Counters counters_;
    ReadContext context_;
    std::optional<RegionScanner> region_;
    std::vector<Cell> row_;
};

} // namespace

Result readRow(RegionSnapshot snapshot, std::string_view row, const ReadPlan& plan, Counters& counters,
               ReadTrace* trace) {
    snapshot.region->load->reads.fetch_add(1, std::memory_order_relaxed);
    ReadContext context{counters, trace};
    RegionScanner scanner(std::move(snapshot), plan, {row, row, true, true}, std::nullopt, context);
    thread_local std::vector<Cell> cells;
    scanner.next(cells);
    return Result(cells);
}

std::unique_ptr<Scanner> openScanner(std::shared_ptr<const TableData> table, const Scan& scan, ReadTrace* trace) {
    return std::make_unique<TableScanner>(std::move(table), scan, trace);
}

} // namespace rowsmith::lsm
