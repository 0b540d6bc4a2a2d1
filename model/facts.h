#pragma once

#include "model/progress.h"
#include "model/row_source.h"
#include "model/schema.h"

#include <map>
#include <span>

namespace rowsmith {

/// Sets each table's rows and combinations, and each column's facts, from real rows. It reads each row once, in
/// bounded memory: counts are exact up to 16,384 different values, and within about 2% beyond.
///
/// Facts go into the project file, so they hold no text from the rows. A table with no rows gets 0 rows and no facts.
/// If it throws, the schema is unchanged.
void measureFacts(Schema& schema, const RowSource& source, const Progress& progress = {});

/// Declares new row counts, one for each table, and brings the facts along: the distinct counts of keys, foreign keys
/// and nearly unique columns follow the rows, while those of a status or a country stay.
void resizeTables(Schema& schema, std::span<const double> rows);

/// The same for some tables, by position. The others keep their declared counts, or stay without one.
void resizeSomeTables(Schema& schema, const std::map<int, double>& rows);
void resizeTable(Schema& schema, int table, double rows);

/// Resizes every table by the factor, except lookup tables.
void scaleSchema(Schema& schema, double factor);

} // namespace rowsmith
