#pragma once

#include "model/progress.h"
#include "model/row_file.h"
#include "model/schema.h"

#include <span>

namespace rowsmith {

/// What loading a table's rows showed of its primary key.
enum class PrimaryKeyState { Unknown, Unique, HasNull };

/// Holds the schema's keys against the rows. A unique key with duplicates becomes a plain index, and a foreign key
/// with rows that refer to nothing is no longer enforced. Each change gets a note.
void checkKeys(Schema& schema, const RowFile& rows, std::span<const PrimaryKeyState> primaryKeys,
               const Progress& progress);

} // namespace rowsmith
