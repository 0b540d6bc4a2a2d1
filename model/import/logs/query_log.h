#pragma once

#include "model/error.h"
#include "model/import/text_stream.h"
#include "model/schema.h"
#include "model/workload.h"

#include <optional>
#include <string>
#include <vector>

namespace rowsmith {

/// The log has no times, as pg_stat_statements has none. Read it again with a span.
class SpanNeeded : public InputError {
public:
    using InputError::InputError;
};

struct QueryLog {
    Workload workload;         ///< A statement for each shape, the heaviest first. It holds no logged value.
    std::vector<double> calls; ///< For each statement.
    double seconds = 0;        ///< The span that the rates are for.
    /// For the user: what was read, and what was set aside and why. They hold no logged value.
    std::vector<std::string> notes;
};

/// Reads PostgreSQL's stderr, csvlog or jsonlog, pg_stat_statements as CSV, or MySQL's slow or general log, of any
/// size. Statements that name none of the schema's tables are set aside, unless it has no tables. `seconds` is the
/// time that the log covers, in place of that between its first and last statements.
QueryLog readQueryLog(const Input& log, const Schema& schema, std::optional<double> seconds = {},
                      const Progress& progress = {});

} // namespace rowsmith
