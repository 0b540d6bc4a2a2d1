#pragma once

#include "rules/query/bound_statement.h"

#include <optional>
#include <string_view>
#include <vector>

namespace rowsmith {

/// A statement that needs no SQL engine: its uses are joined in order by their links and filtered by their predicates,
/// and then perhaps grouped, sorted by BoundStatement::order, and limited. Generated code can finish such a one.
struct FlatForm {
    enum class Function { None, Count, CountDistinct, Sum, Min, Max };

    struct Output {
        Function function = Function::None;
        std::optional<ColumnRef> column; ///< Unset for count(*).
    };

    std::vector<bool> leftJoined; ///< For each use.
    std::vector<Output> outputs;  ///< None for a write.
    std::optional<std::vector<ColumnRef>> groups;
    bool distinct = false;
    std::optional<Operand> limit;
};

/// `bound` must have been made from `sql`.
std::optional<FlatForm> flatForm(const Schema& schema, std::string_view sql, const BoundStatement& bound);

} // namespace rowsmith
