#pragma once

#include "model/schema.h"

#include <map>
#include <string>
#include <vector>

namespace rowsmith {

Schema schemaOf(const std::string& ddl, const std::map<std::string, double>& rows = {},
                Dialect dialect = Dialect::PostgreSql);

/// Depots, their routes, and the clients, trips and drops of each route, all named by composite keys.
Schema depotSchema();

/// Members who list lots and make offers on them, with two lookup tables and a table that is declared empty.
Schema auctionSchema();

int tableNamed(const Schema& schema, const std::string& name);
std::vector<int> columnsNamed(const Schema& schema, const std::string& table, const std::vector<std::string>& names);
ColumnFacts& factsOf(Schema& schema, const std::string& table, const std::string& column);

} // namespace rowsmith
