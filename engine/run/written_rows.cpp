#include "engine/run/written_rows.h"

#include "engine/run/executor.h"
#include "engine/run/row_filter.h"
#include "model/index_list.h"

#include <fmt/core.h>

namespace rowsmith {
namespace {

Value storable(const Table& table, int index, const Value& value) {
    const Column& column = table.column(index);
    auto fitted = fitValue(value, column.type);
    if (!fitted || (isNull(*fitted) && !column.nullable))
        throw ConstraintViolation(fmt::format("{}.{} cannot be {}.", table.name, column.name, displayText(value)));
    return std::move(*fitted);
}

} // namespace

std::vector<WrittenRow> writtenRows(const Schema& schema, const BoundStatement& statement,
                                    const std::vector<Row>& results, const OldRows& oldRows, const NextIds& nextIds,
                                    const std::vector<int>& unknown) {
    const Table& table = schema.tables[statement.write->table];
    const bool inserts = statement.kind == StatementKind::Insert;
    const std::vector<int> identity = inserts ? std::vector<int>{} : table.identity();
    const std::vector<int> generated = generatedColumns(schema, statement);
    std::vector<WrittenRow> rows;
    for (const Row& result : results) {
        WrittenRow& row = rows.emplace_back();
        Row values(table.width());
        auto next = result.begin();
        for (const int column : identity)
            values[column] = fitValue(*next++, table.column(column).type).value();
        if (!inserts)
            row.before = values = *oldRows(matchKey(table, values, identity));
        for (const Assignment& assignment : statement.write->assignments) {
            if (!contains(unknown, assignment.column))
                values[assignment.column] = storable(table, assignment.column, *next);
            ++next;
        }
        for (int column = 0; inserts && column < table.width(); ++column) {
            if (isNull(values[column]) && !contains(generated, column))
                storable(table, column, {});
        }
        if (statement.kind != StatementKind::Delete)
            row.after = std::move(values);
    }
    // Without an ORDER BY, ids must not depend on the order in which the design happens to give the rows.
    if (!generated.empty() && statement.write->insertedRows == 0 && statement.order.empty())
        std::ranges::sort(rows, {}, &WrittenRow::after);
    for (const int column : rows.empty() ? std::vector<int>{} : generated) {
        int64_t id = nextIds(column, std::ssize(rows));
        for (WrittenRow& row : rows)
            (*row.after)[column] = storable(table, column, id++);
    }
    return rows;
}

} // namespace rowsmith
