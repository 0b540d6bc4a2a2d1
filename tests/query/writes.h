#pragma once

#include "rules/query/bound_statement.h"
#include "tests/support/random_database.h"

#include <vector>

namespace rowsmith::testing {

/// The database without keys and generated ids, which are the plan's business and not the binder's.
Database withoutKeys(Database database);

/// The written table after the write's rows have been applied to it.
std::vector<Row> applied(const Database& database, const BoundStatement& write, const std::vector<Row>& changes);

} // namespace rowsmith::testing
