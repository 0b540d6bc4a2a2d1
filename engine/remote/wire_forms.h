#pragma once

#include "engine/lsm/counters.h"
#include "engine/lsm/descriptor.h"
#include "engine/lsm/request.h"

#include <gateway_types.h>

#include <string>
#include <vector>

// The store's values as the gateway spells them.

namespace rowsmith::wire {

Get getOf(const lsm::Get& get);
/// Without its bounds and its limit.
Scan scanOf(const lsm::Scan& scan);
RowChanges changesOf(const lsm::Mutation& mutation);
Comparison::type comparisonOf(lsm::CompareOp op);

TableName tableNameOf(const std::string& name);
Table tableOf(const lsm::TableDescriptor& table);
/// Without its splits. A setting that the store does not know counts as the default.
lsm::TableDescriptor descriptorOf(const std::string& name, const Table& table);

/// Replaces `cells` with views into the row, and counts them as returned.
void viewCells(const Row& row, std::vector<lsm::Cell>& cells, lsm::Counters& counters);

} // namespace rowsmith::wire
