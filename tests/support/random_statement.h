#pragma once

#include "rules/query/bound_statement.h"
#include "tests/support/random_database.h"

#include <map>
#include <string>

namespace rowsmith::testing {

struct RandomStatement {
    std::string sql;      ///< With parameters such as :p1.
    std::string plainSql; ///< With their values written in, for an oracle.
    std::map<std::string, Value> parameters;
    /// SQL fixes the order of the rows, apart from those that the collations call equal. The rows themselves are
    /// always fixed in that sense, with a LIMIT too.
    bool ordered = false;

    /// The values in the order that Evaluator::setParameters takes.
    Row parametersFor(const BoundStatement& statement) const;
};

/// A SELECT in the database's dialect. At depth 0 it joins, filters, groups, sorts and limits tables. Each further
/// level allows subqueries, derived tables, common tables and set operations.
RandomStatement randomRead(const Database& database, uint64_t seed, int depth = 2);

/// An INSERT, UPDATE or DELETE that changes the same rows in any database. Some break a key or a foreign key.
RandomStatement randomWrite(const Database& database, uint64_t seed);

} // namespace rowsmith::testing
