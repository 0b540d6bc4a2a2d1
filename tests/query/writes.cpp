#include "tests/query/writes.h"

#include <algorithm>

namespace rowsmith::testing {

Database withoutKeys(Database database) {
    for (Table& table : database.schema.tables) {
        table.primaryKey.clear();
        table.indexes.clear();
        table.foreignKeys.clear();
        for (Column& column : table.columns) {
            column.nullable |= column.generated;
            column.generated = false;
        }
    }
    return database;
}

std::vector<Row> applied(const Database& database, const BoundStatement& write, const std::vector<Row>& changes) {
    const Table& table = database.schema.tables[write.write->table];
    std::vector<Row> rows = database.rows[write.write->table];
    const std::vector<int> identity = write.kind == StatementKind::Insert ? std::vector<int>() : table.identity();
    const std::vector<Row> before = rows;
    for (const Row& change : changes) {
        const auto old = std::ranges::find(before, Row(change.begin(), change.begin() + std::ssize(identity)),
                                           [&](const Row& row) { return project(row, identity); });
        Row& row = identity.empty() ? rows.emplace_back(table.width()) : rows.at(old - before.begin());
        for (size_t i = 0; i < write.write->assignments.size(); ++i)
            row[write.write->assignments[i].column] = change[identity.size() + i];
        if (write.kind == StatementKind::Delete)
            row.clear();
    }
    std::erase(rows, Row());
    return rows;
}

} // namespace rowsmith::testing
