#include "engine/run/row_filter.h"

#include "engine/comparing.h"
#include "model/index_list.h"

namespace rowsmith {

ValueTest valueTest(const Table& table, const Predicate& predicate, std::span<const Value> operands) {
    const Column& column = table.column(predicate.column);
    if (predicate.operands.size() == 1 && isNull(operands[predicate.operands.front()]))
        return {predicate.column, Comparison::Equal};
    ValueTest test{predicate.column, predicate.comparison};
    for (const int operand : predicate.operands) {
        if (auto value = fitValue(operands[operand], column.type); value && !isNull(*value))
            test.values.push_back(std::move(*value));
    }
    if (test.values.empty() && test.comparison != Comparison::Equal && test.comparison != Comparison::IsNull)
        test.comparison = Comparison::IsNotNull;
    if (test.comparison == Comparison::StartsWith || test.comparison == Comparison::Contains)
        test.values = comparandsOf(test.comparison, test.values.front(), column);
    return test;
}

RowFilter::RowFilter(const Table& table, const TableUse& use, std::span<const Value> operands,
                     const std::vector<int>& known)
    : table_(&table) {
    const auto testsOf = [&](const std::vector<Predicate>& predicates) {
        std::vector<ValueTest> tests;
        for (const Predicate& predicate : predicates) {
            if (contains(known, predicate.column))
                tests.push_back(valueTest(table, predicate, operands));
        }
        return tests;
    };
    condition_.all = testsOf(use.predicates);
    for (const auto& alternative : use.alternatives)
        condition_.any.push_back(testsOf(alternative));
}

bool RowFilter::passes(const Row& row) const {
    const auto all = [&](const std::vector<ValueTest>& tests) {
        return std::ranges::all_of(tests, [&](const ValueTest& test) {
            return satisfies(row[test.column], test.comparison, test.values, table_->column(test.column));
        });
    };
    return all(condition_.all) && (condition_.any.empty() || std::ranges::any_of(condition_.any, all));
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
