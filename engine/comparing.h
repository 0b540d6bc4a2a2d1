#pragma once

#include "model/collation.h"
#include "model/keywords.h"
#include "rules/query/bound_statement.h"

#include <algorithm>
#include <span>
#include <string>
#include <vector>

// What a Comparison means for one value, both where parameters are drawn and where fetched rows are tested.

namespace rowsmith {

/// What a value is held against for one operand: the folded start, the pattern's keywords, or the operand itself.
inline Row comparandsOf(Comparison comparison, const Value& operand, const Column& column) {
    if (comparison == Comparison::StartsWith)
        return Row{Value(foldText(displayText(operand), column.collation))};
    if (comparison != Comparison::Contains)
        return Row{operand};
    const std::vector<std::string> keywords = keywordsOf(displayText(operand));
    Row comparands(keywords.begin(), keywords.end());
    return comparands;
}

/// The comparands are as comparandsOf gives them. A bound or a start needs one; Equal with none holds for no value.
inline bool satisfies(const Value& value, Comparison comparison, std::span<const Value> comparands,
                      const Column& column) {
    if (isNull(value))
        return comparison == Comparison::IsNull;
    const auto order = [&](const Value& operand) {
        return compareValues(value, operand, column.type, column.collation);
    };
    const auto equals = [&](const Value& operand) { return std::is_eq(order(operand)); };
    switch (comparison) {
    case Comparison::Equal:
        return std::ranges::any_of(comparands, equals);
    case Comparison::NotEqual:
        return std::ranges::none_of(comparands, equals);
    case Comparison::Less:
        return std::is_lt(order(comparands.front()));
    case Comparison::LessOrEqual:
        return std::is_lteq(order(comparands.front()));
    case Comparison::Greater:
        return std::is_gt(order(comparands.front()));
    case Comparison::GreaterOrEqual:
        return std::is_gteq(order(comparands.front()));
    case Comparison::StartsWith:
        return foldText(displayText(value), column.collation).starts_with(std::get<std::string>(comparands.front()));
    case Comparison::IsNull:
        return false;
    case Comparison::Contains:
        return std::ranges::all_of(comparands, [text = looseText(displayText(value))](const Value& keyword) {
            return text.find(std::get<std::string>(keyword)) != std::string::npos;
        });
    case Comparison::IsNotNull:
        break;
    }
    return true;
}

} // namespace rowsmith
