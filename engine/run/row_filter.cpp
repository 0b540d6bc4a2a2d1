#include "engine/run/row_filter.h"

#include "model/collation.h"
#include "model/index_list.h"

namespace rowsmith {

RowFilter::RowFilter(const Table& table, const TableUse& use, std::span<const Value> operands,
                     const std::vector<int>& known)
    : table_(&table), terms_(compile(use.predicates, operands, known)) {
    for (const auto& alternative : use.alternatives)
        alternatives_.push_back(compile(alternative, operands, known));
}

std::vector<RowFilter::Term> RowFilter::compile(const std::vector<Predicate>& predicates,
                                                std::span<const Value> operands, const std::vector<int>& known) const {
    std::vector<Term> terms;
    for (const Predicate& predicate : predicates) {
        if (!contains(known, predicate.column))
            continue;
        const Column& column = table_->column(predicate.column);
        Term term{predicate.column, predicate.comparison};
        for (const int operand : predicate.operands) {
            if (auto value = fitValue(operands[operand], column.type); value && !isNull(*value))
                term.values.push_back(std::move(*value));
        }
        if (term.values.empty() && term.comparison != Comparison::Equal && term.comparison != Comparison::IsNull)
            term.comparison = Comparison::IsNotNull;
        if (term.comparison == Comparison::StartsWith)
            term.values.front() = foldText(displayText(term.values.front()), column.collation);
        terms.push_back(std::move(term));
    }
    return terms;
}

bool RowFilter::passes(const Row& row) const {
    const auto all = [&](const std::vector<Term>& terms) {
        return std::ranges::all_of(terms, [&](const Term& term) { return passes(term, row[term.column]); });
    };
    return all(terms_) && (alternatives_.empty() || std::ranges::any_of(alternatives_, all));
}

bool RowFilter::passes(const Term& term, const Value& value) const {
    if (isNull(value))
        return term.comparison == Comparison::IsNull;
    const Column& column = table_->column(term.column);
    const auto order = [&](const Value& operand) {
        return compareValues(value, operand, column.type, column.collation);
    };
    const auto equals = [&](const Value& operand) { return std::is_eq(order(operand)); };
    switch (term.comparison) {
    case Comparison::Equal:
        return std::ranges::any_of(term.values, equals);
    case Comparison::NotEqual:
        return std::ranges::none_of(term.values, equals);
    case Comparison::Less:
        return std::is_lt(order(term.values.front()));
    case Comparison::LessOrEqual:
        return std::is_lteq(order(term.values.front()));
    case Comparison::Greater:
        return std::is_gt(order(term.values.front()));
    case Comparison::GreaterOrEqual:
        return std::is_gteq(order(term.values.front()));
    case Comparison::StartsWith:
        return foldText(displayText(value), column.collation).starts_with(std::get<std::string>(term.values.front()));
    case Comparison::IsNull:
        return false;
    case Comparison::IsNotNull:
    case Comparison::Contains:
        break;
    }
    return true;
}

std::string matchKey(const Table& table, const Row& row, const std::vector<int>& columns) {
    std::string key;
    for (const int column : columns)
        appendMatchKey(key, row[column], table.column(column).collation);
    return key;
}

std::optional<std::string> joinKey(const Row& row, const std::vector<int>& from, const Table& table,
                                   const std::vector<int>& to) {
    std::string key;
    for (size_t i = 0; i < from.size(); ++i) {
        const Column& column = table.column(to[i]);
        const auto value = fitValue(row[from[i]], column.type);
        if (!value || isNull(*value))
            return std::nullopt;
        appendMatchKey(key, *value, column.collation);
    }
    return key;
}

} // namespace rowsmith
