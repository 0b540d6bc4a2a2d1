#pragma once

#include "model/progress.h"
#include "rules/plan/cost.h"
#include "rules/query/bound_statement.h"

#include <functional>
#include <vector>

namespace rowsmith {

/// A predicate with its operands filled in. The values are fitted to the column, and none is NULL. Equal may have any
/// number of them, and with none it passes no row. StartsWith has the start as the column's collation folds it
/// (foldText), and Contains the pattern's keywords (model/keywords.h), of which there may be none.
struct ValueTest {
    int column = 0;
    Comparison comparison = Comparison::Equal;
    Row values;
};

/// A backend gives at least the rows that pass, as compareValues compares. It may skip any test that it cannot make
/// exactly so, since more rows only cost time.
struct RowCondition {
    std::vector<ValueTest> all;
    std::vector<std::vector<ValueTest>> any; ///< Unless it is empty, one of these must pass whole too.
};

/// The rows of one request. It must not outlive its backend.
class RowCursor {
public:
    /// Rows are Table::width wide, fitted, and NULL in the columns that were not asked for.
    using Visitor = std::function<void(Row row)>;

    virtual ~RowCursor() = default;

    /// Visits up to `rows` further rows, or all for 0, and adds the work to `cost`. Returns false once there can be no
    /// more. Throws InputError, naming the server and the cause, if it cannot give them all.
    virtual bool read(int64_t rows, const Visitor& visit, Cost& cost, const Progress& progress) = 0;
};

} // namespace rowsmith
