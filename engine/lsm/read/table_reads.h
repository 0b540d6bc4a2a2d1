#pragma once

#include "engine/lsm/cell.h"
#include "engine/lsm/counters.h"
#include "engine/lsm/read/plan.h"
#include "engine/lsm/region/region.h"
#include "engine/lsm/region/table_data.h"
#include "engine/lsm/request.h"
#include "engine/lsm/table.h"

#include <memory>
#include <string_view>

namespace rowsmith::lsm {

/// Reads one row of its region. The caller counts the RPC and the region.
Result readRow(RegionSnapshot snapshot, std::string_view row, const ReadPlan& plan, Counters& counters,
               ReadTrace* trace);

/// A scanner that goes from region to region as HBase's client does. Throws RequestError.
std::unique_ptr<Scanner> openScanner(std::shared_ptr<const TableData> table, const Scan& scan, ReadTrace* trace);

} // namespace rowsmith::lsm
