#pragma once

#include "rules/plan/analysis.h"

namespace rowsmith {

/// The reads and mutations that keep every copy right. Throws InputError if the design does not hold what they need.
Plan planWrite(const Analysis& analysis, const std::shared_ptr<const BoundStatement>& statement);

/// Whether two rows meet at one place in the node exactly when they agree on the key, so that a conditional put there
/// keeps it unique.
bool claimsKey(const Layout& layout, const Node& node, const std::vector<int>& key);

/// Whether the node has every column of its table that the design stores anywhere. Only then can an insert that finds
/// its key taken tell its own earlier run from another row.
bool holdsAllStoredColumns(const Layout& layout, const Node& node);

/// Whether it changes a table that stays in SQL.
bool writesSql(const WritePlan& plan);

} // namespace rowsmith
