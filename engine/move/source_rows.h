#pragma once

#include "engine/sample/sample.h"
#include "model/import/written_dates.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace rowsmith {

/// Which rows go to HBase. The default is all of the project's own.
struct RowChoice {
    /// A SQLite file, a folder of CSV files, a dump or a live database's URL, in place of the project's rows.
    std::string data;
    std::string encoding;               ///< As in ImportOptions.
    std::optional<DateOrder> dateOrder; ///< As in ImportOptions.
    /// The sample and not the whole data. Only this way does a project with no rows give generated ones.
    std::optional<SampleOptions> sample;
};

struct SourceRows {
    std::shared_ptr<const RowSource> rows; ///< They are those of one moment, and are read in bounded memory.
    std::string origin;                    ///< "shop.sqlite", "a generated sample of 500 rows (seed 1)". No secrets.
    std::vector<std::string> notes;        ///< What the data held that the schema has no place for.
};

/// Throws InputError if there are no such rows, if they do not fit the project's schema, or if they are the project's
/// own and fewer than it declares.
SourceRows openRows(const Project& project, const RowChoice& choice, const Progress& progress = {});

/// For work that moves no data: the project's own rows will do however few they are, or else the default sample.
SourceRows openRowsOrSample(const Project& project, const RowChoice& choice, const Progress& progress = {});

} // namespace rowsmith
