#pragma once

#include "model/import/import.h"
#include "model/import/live/connection.h"
#include "model/progress.h"
#include "model/schema.h"

#include <map>
#include <string>
#include <vector>

namespace rowsmith::live {

struct CatalogTable {
    std::string from; ///< What follows FROM to read its own rows.
    double rows = 0;  ///< An estimate.
    bool readable = true;
    /// By column name. A negative `distinct` is a share of the rows.
    std::map<std::string, ColumnFacts> facts;
};

struct Catalog {
    /// The schema as SQL, for the reader of scripts. Its tables are created in the order of `tables`.
    std::vector<std::string> definitions;
    std::vector<CatalogTable> tables;
};

Catalog readCatalog(const Connection& connection, const Progress& progress);
/// Its tables are in the order of the catalog's.
Imported readDefinitions(const Connection& connection, const Catalog& catalog);

std::optional<double> numberIn(const std::optional<std::string>& text);

} // namespace rowsmith::live
