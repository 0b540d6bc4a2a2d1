#include "engine/verify/source_database.h"

#include "engine/load/loader.h"
#include "engine/run/row_filter.h"
#include "engine/sql/evaluator.h"
#include "model/collation.h"
#include "model/wording.h"

#include <fmt/core.h>
#include <sqlite3.h>

#include <numeric>
#include <utility>

namespace rowsmith {
namespace {

/// Spells each column by the pattern, which takes its number.
std::string each(const std::vector<int>& columns, std::string_view pattern, std::string_view separator = ", ") {
    std::vector<std::string> parts;
    parts.reserve(columns.size());
    for (const int column : columns)
        parts.push_back(fmt::format(fmt::runtime(pattern), column));
    return joined(parts, separator);
}

std::vector<int> allColumns(const Table& table) {
    std::vector<int> columns(table.width());
    std::iota(columns.begin(), columns.end(), 0);
    return columns;
}

std::string insertSql(const Table& table, int index) {
    return fmt::format("INSERT INTO t{} VALUES ({})", index, each(allColumns(table), "?"));
}

int compareAs(void* collation, int oneSize, const void* one, int otherSize, const void* other) {
    const auto order = compareText({static_cast<const char*>(one), static_cast<size_t>(oneSize)},
                                   {static_cast<const char*>(other), static_cast<size_t>(otherSize)},
                                   *static_cast<const Collation*>(collation));
    return std::is_lt(order) ? -1 : int{std::is_gt(order)};
}

} // namespace

SourceDatabase::SourceDatabase(Shared<Schema> schema, const Sample& sample, Progress progress)
    : schema_(std::move(schema)), sample_(sample), progress_(std::move(progress)), rows_(schema_->tables.size()) {
    database_.execute("PRAGMA foreign_keys = OFF; BEGIN");
    for (int table = 0; table < std::ssize(rows_); ++table)
        create(table);
    database_.execute("COMMIT; PRAGMA foreign_keys = ON");
    const auto note = [](void* self, int, const char*, const char* table, sqlite3_int64 rowid) {
        static_cast<SourceDatabase*>(self)->touched_.emplace(std::stoi(table + 1), rowid);
    };
    sqlite3_update_hook(database_.handle(), note, this);
}

void SourceDatabase::create(int index) {
    const Table& table = schema_->tables[index];
    std::vector<std::string> parts;
    for (const int number : allColumns(table)) {
        const Column& column = table.column(number);
        parts.push_back(fmt::format("c{}{}", number, column.nullable ? "" : " NOT NULL"));
        if (column.collation.folds()) {
            const std::string name = fmt::format("k{}_{}", index, number);
            sqlite3_create_collation(database_.handle(), name.c_str(), SQLITE_UTF8,
                                     const_cast<Collation*>(&column.collation), compareAs);
            parts.back() += " COLLATE " + name;
        }
    }
    parts.push_back(fmt::format("UNIQUE ({})", each(table.identity(), "c{}")));
    for (const Index& unique : table.indexes) {
        if (unique.unique && !unique.columns.empty())
            parts.push_back(fmt::format("UNIQUE ({})", each(unique.columns, "c{}")));
    }
    std::string indexes;
    for (const ForeignKey& key : table.foreignKeys) {
        if (key.columns.empty() || !key.enforced)
            continue;
        // SQLite wants a unique index on exactly the referred columns, and looks children up by the other.
        if (!schema_->tables[key.table].isUnique(key.references, true))
            continue;
        parts.push_back(fmt::format("FOREIGN KEY ({}) REFERENCES t{} ({}) ON DELETE {} ON UPDATE {}",
                                    each(key.columns, "c{}"), key.table, each(key.references, "c{}"),
                                    nameOf(key.onDelete), nameOf(key.onUpdate)));
        indexes +=
            fmt::format("CREATE INDEX f{}_{} ON t{} ({});", index, parts.size(), index, each(key.columns, "c{}"));
    }
    for (const Table& child : schema_->tables) {
        for (const ForeignKey& key : child.foreignKeys) {
            if (key.table == index && !key.references.empty() && table.isUnique(key.references, true))
                indexes += fmt::format("CREATE UNIQUE INDEX IF NOT EXISTS r{}_{} ON t{} ({});", index,
                                       each(key.references, "{}", "_"), index, each(key.references, "c{}"));
        }
    }
    database_.execute(fmt::format("CREATE TABLE t{} ({})", index, joined(parts)));
    sqlite::Query insert(database_, insertSql(table, index));
    for (const Row& row : sample_.rows(index)) {
        progress_.check();
        insert.run(row);
        rows_[index].emplace_hint(rows_[index].end(), sqlite3_last_insert_rowid(database_.handle()), row);
    }
    database_.execute(indexes);
}

SourceDatabase::Result SourceDatabase::write(const BoundStatement& statement, const Row& parameters, int64_t now) {
    const int index = statement.write->table;
    const Table& table = schema_->tables[index];
    std::vector<WrittenRow> written;
    try {
        Evaluator evaluator(*schema_, statement, progress_);
        evaluator.setParameters(parameters, now);
        const Row operands = evaluator.operands();
        std::map<std::string, const Row*> candidates;
        for (int use = 0; use < std::ssize(statement.uses); ++use) {
            const TableUse& read = statement.uses[use];
            const RowFilter test(schema_->tables[read.table], read, operands, read.columns);
            for (const auto& [rowid, row] : rows_[read.table]) {
                if (!test.passes(row))
                    continue;
                evaluator.add(use, row);
                if (use == 0 && read.table == index)
                    candidates[matchKey(table, row, table.identity())] = &row;
            }
        }
        const auto nextIds = [&](int column, int64_t count) {
            const int64_t first = lastId({index, column}) + 1;
            lastIds_[{index, column}] += count;
            return first;
        };
        written = writtenRows(
            *schema_, statement, evaluator.result(),
            [&](const std::string& identity) { return candidates.at(identity); }, nextIds);
    } catch (const InputError&) {
        return {Verdict::Refused};
    }

    std::vector<int> changed;
    for (const Assignment& assignment : statement.write->assignments)
        changed.push_back(assignment.column);
    Result result{Verdict::Applied, std::ssize(written)};
    try {
        // Foreign keys are checked at the end of a statement, and here that is many.
        database_.execute("BEGIN; PRAGMA defer_foreign_keys = ON");
        for (const WrittenRow& row : written)
            apply(index, changed, row);
        database_.execute("COMMIT");
    } catch (const InputError&) {
        result = {sqlite3_extended_errcode(database_.handle()) == SQLITE_CONSTRAINT_UNIQUE ? Verdict::KeyTaken
                                                                                           : Verdict::Refused};
        database_.execute("ROLLBACK");
    }
    refresh();
    return result;
}

void SourceDatabase::apply(int index, const std::vector<int>& changed, const WrittenRow& row) {
    const Table& table = schema_->tables[index];
    if (!row.before)
        return sqlite::Query(database_, insertSql(table, index)).run(*row.after);
    const std::string where = each(table.identity(), "c{} IS ?", " AND ");
    Row values = row.after ? project(*row.after, changed) : Row{};
    std::ranges::move(project(*row.before, table.identity()), std::back_inserter(values));
    const std::string change = row.after ? fmt::format("UPDATE t{} SET {}", index, each(changed, "c{} = ?"))
                                         : fmt::format("DELETE FROM t{}", index);
    sqlite::Query(database_, change + " WHERE " + where).run(values);
}

void SourceDatabase::refresh() {
    for (const auto& [table, rowid] : std::exchange(touched_, {})) {
        changedTables_.insert(table);
        newerThanSnapshot_.insert(table);
        sqlite::Query select(database_, fmt::format("SELECT * FROM t{} WHERE rowid = {}", table, rowid));
        if (select.next())
            rows_[table][rowid] = select.row();
        else
            rows_[table].erase(rowid);
    }
}

int64_t SourceDatabase::lastId(TableColumn column) {
    if (!lastIds_.contains(column))
        lastIds_[column] = highestId(sample_, column);
    return lastIds_[column];
}

const Sample& SourceDatabase::snapshot() {
    std::map<int, std::vector<Row>> tables;
    for (const int table : std::exchange(newerThanSnapshot_, {})) {
        std::vector<Row>& rows = tables[table];
        for (const auto& [rowid, row] : rows_[table])
            rows.push_back(row);
    }
    snapshot_ = std::make_unique<Sample>(snapshot_ ? *snapshot_ : sample_, std::move(tables));
    return *snapshot_;
}

} // namespace rowsmith
