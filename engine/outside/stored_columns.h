#pragma once

#include "engine/outside/sql_select.h"
#include "model/schema.h"

#include <string>

// Which comparisons someone's own database can be trusted with. `stored` is the column as that database declares it,
// and `declared` as the schema does.

namespace rowsmith {

/// For PostgreSQL and MySQL, which select and bind text. `name` is quoted. `unicode` says that PostgreSQL's database
/// is in UTF-8.
SqlColumn serverColumn(const Column& stored, const Column& declared, const std::string& name, Dialect dialect,
                       bool unicode);

SqlColumn fileColumn(const Column& stored, const Column& declared);

} // namespace rowsmith
