#pragma once

#include "rules/query/syntax/tree.h"

#include <optional>

namespace rowsmith::query {

bool isRownum(const Expr& expr);

/// The same query with outer joins for its (+) marks, or with a subquery for a ROWNUM that must pick rows before they
/// are grouped or sorted. Gives nothing if it has neither. Throws Refusal.
std::optional<Select> withoutOracleForms(const Select& select, const Schema& schema);

} // namespace rowsmith::query
