#include "rules/query/binding/condition.h"

#include <algorithm>
#include <span>
#include <utility>

namespace rowsmith::query {
namespace {

using Kind = Condition::Kind;

Comparison opposite(Comparison comparison) {
    using enum Comparison;
    static constexpr std::array pairs{Equal, NotEqual, Less, GreaterOrEqual, Greater, LessOrEqual, IsNull, IsNotNull};
    return pairs.at((std::ranges::find(pairs, comparison) - pairs.begin()) ^ 1);
}

bool isNumber(const RowShare& share) {
    return !share.oneValueOf && share.factors.empty();
}

RowShare complement(RowShare share) {
    if (isNumber(share))
        share.guess = 1 - share.guess;
    else
        share.inverted = !share.inverted;
    return share;
}

/// De Morgan's laws and opposite comparisons hold with NULL too.
Condition negated(Condition condition) {
    condition.selectivity = complement(std::move(condition.selectivity));
    switch (condition.kind) {
    case Kind::All:
    case Kind::Any:
        condition.kind = condition.kind == Kind::All ? Kind::Any : Kind::All;
        for (Condition& part : condition.parts)
            part = negated(std::move(part));
        return condition;
    case Kind::Test:
        if (condition.comparison == Comparison::Contains)
            condition.selectivity = {1};
        if (!condition.exact || condition.comparison == Comparison::StartsWith)
            break;
        condition.comparison = opposite(condition.comparison);
        if (condition.operands.size() > 1) {
            Condition all{.kind = Kind::All, .strict = condition.strict, .selectivity = condition.selectivity};
            for (Operand& operand : std::exchange(condition.operands, {})) {
                all.parts.push_back(condition);
                all.parts.back().operands = {std::move(operand)};
            }
            return all;
        }
        return condition;
    case Kind::Found:
    case Kind::NotFound:
        // A NULL on either side of NOT IN decides the outcome, so such a row cannot be spared.
        std::erase_if(condition.parts, [](const Condition& part) { return !part.twoValued; });
        condition.kind = condition.kind == Kind::Found ? Kind::NotFound : Kind::Found;
        return condition;
    default:
        break;
    }
    return {.strict = std::move(condition.strict), .selectivity = condition.selectivity};
}

/// SQLite limits an expression's depth, so a long list is split in halves.
std::string joinedSql(std::span<const Truth> parts, std::string_view word) {
    constexpr size_t longestRun = 50;
    std::string sql = "(";
    if (parts.size() > longestRun) {
        sql += joinedSql(parts.first(parts.size() / 2), word);
        sql += word;
        return sql + joinedSql(parts.subspan(parts.size() / 2), word) + ")";
    }
    for (const Truth& part : parts) {
        sql += sql.size() > 1 ? word : "";
        sql += part.term.sql;
    }
    return sql + ")";
}

} // namespace

Operand operandOf(const Term& term) {
    return {term.sql, std::string(term.written), term.constant, term.parameter};
}

Truth negation(Truth truth) {
    return {typed("(NOT " + truth.term.sql + ")", TypeKind::Boolean), negated(std::move(truth.condition))};
}

Truth junction(Kind kind, std::vector<Truth> parts) {
    if (parts.size() == 1)
        return std::move(parts[0]);
    const bool all = kind == Kind::All;
    Truth result{typed(parts.empty() ? all ? "1" : "0" : joinedSql(parts, all ? " AND " : " OR "), TypeKind::Boolean),
                 {kind}};
    RowShare product;
    result.condition.parts.reserve(parts.size());
    for (Truth& part : parts) {
        RowShare factor = all ? part.condition.selectivity : complement(part.condition.selectivity);
        if (isNumber(factor))
            product.guess *= factor.guess;
        else
            product.factors.push_back(std::move(factor));
        if (part.condition.kind == kind)
            std::ranges::move(part.condition.parts, std::back_inserter(result.condition.parts));
        else
            result.condition.parts.push_back(std::move(part.condition));
    }
    result.condition.selectivity = all ? std::move(product) : complement(std::move(product));
    return result;
}

} // namespace rowsmith::query
