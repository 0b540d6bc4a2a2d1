#include "model/import/schema_builder.h"

#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

namespace rowsmith {
namespace {

constexpr size_t mostSkipped = 2000;
constexpr size_t mostObjects = 1'000'000;

/// 0 where the table cannot be the one meant.
int likeness(const TableName& have, const TableName& wanted, std::string_view nearSchema) {
    const int spelling = have.name == wanted.name ? 1 : 0;
    if (!wanted.schema.empty()) {
        if (sameName(have.schema, wanted.schema))
            return 4 + spelling;
        return have.schema.empty() ? 2 + spelling : 0;
    }
    if (sameName(have.schema, nearSchema))
        return 6 + spelling;
    return (isDefaultSchema(have.schema) ? 4 : 2) + spelling;
}

/// Gives nothing, and the name in `missing`, if one of them is not a column.
std::optional<std::vector<int>> positionsOf(const Table& table, const std::vector<std::string>& names,
                                            std::string& missing) {
    std::vector<int> positions;
    for (const std::string& name : names) {
        const auto found = table.findColumn(name);
        if (!found || *found == std::ssize(table.columns)) {
            missing = name;
            return std::nullopt;
        }
        positions.push_back(*found);
    }
    return positions;
}

void dropRepeats(std::vector<int>& columns) {
    std::unordered_set<int> seen;
    std::erase_if(columns, [&](int column) { return !seen.insert(column).second; });
}

} // namespace

bool isDefaultSchema(std::string_view schema) {
    return schema.empty() || sameName(schema, "public") || sameName(schema, "dbo") || sameName(schema, "main");
}

Column* DraftTable::findColumn(std::string_view columnName) {
    auto found = std::ranges::find(columns, columnName, &Column::name);
    if (found == columns.end())
        found = std::ranges::find_if(columns, [&](const Column& each) { return sameName(each.name, columnName); });
    return found == columns.end() ? nullptr : &*found;
}

SchemaBuilder::SchemaBuilder(Dialect dialect) : schema_{.dialect = dialect} {}

DraftTable& SchemaBuilder::addTable(TableName name, int line) {
    if (tables_.size() == mostTables)
        throw InputError(fmt::format("There are more than {} tables, which is the limit", mostTables));
    DraftTable& table = tables_.emplace_back(DraftTable{.name = std::move(name), .line = line, .id = tables_.size()});
    byLowerName_[asciiLower(table.name.name)].push_back(&table);
    return table;
}

DraftTable& SchemaBuilder::table(const TableName& name, int line) {
    DraftTable* found = findTable(name);
    return found && sameName(found->name.schema, name.schema) ? *found : addTable(name, line);
}

DraftTable* SchemaBuilder::findTable(const TableName& name, std::string_view nearSchema) {
    const auto namesakes = byLowerName_.find(asciiLower(name.name));
    if (namesakes == byLowerName_.end())
        return nullptr;
    DraftTable* best = nullptr;
    int bestLikeness = 0;
    for (DraftTable* table : namesakes->second) {
        if (const int score = likeness(table->name, name, nearSchema); score > bestLikeness) {
            best = table;
            bestLikeness = score;
        }
    }
    return best;
}

void SchemaBuilder::renameTable(DraftTable& table, TableName name) {
    for (DraftTable& other : tables_) {
        for (DraftForeignKey& key : other.foreignKeys) {
            if (sameName(key.table.name, table.name.name) && findTable(key.table, other.name.schema) == &table)
                key.table = name;
        }
    }
    std::erase(byLowerName_[asciiLower(table.name.name)], &table);
    table.name = std::move(name);
    byLowerName_[asciiLower(table.name.name)].push_back(&table);
}

void SchemaBuilder::dropTable(DraftTable& table) {
    std::erase(byLowerName_[asciiLower(table.name.name)], &table);
    table.dropped = true;
}

void SchemaBuilder::addForeignKey(TableName table, DraftForeignKey key) {
    looseKeys_.emplace_back(std::move(table), std::move(key));
}

void SchemaBuilder::addObject(SourceObject object) {
    if (schema_.objects.size() == mostObjects)
        throw InputError(fmt::format("There are more than {} views and routines, which is the limit", mostObjects));
    schema_.objects.push_back(std::move(object));
}

void SchemaBuilder::skip(int line, std::string reason) {
    addSkipped(schema_, line, std::move(reason));
}

Imported SchemaBuilder::finish() {
    for (auto& [name, key] : looseKeys_) {
        if (DraftTable* owner = findTable(name))
            owner->foreignKeys.push_back(std::move(key));
        else
            skip(key.line, fmt::format("A foreign key belongs to {}, and there is no such table", name.text()));
    }
    nameTables();
    Imported imported;
    for (DraftTable& draft : tables_) {
        if (draft.dropped)
            continue;
        Table& table = schema_.tables[*positions_[draft.id]];
        if (draft.columns.size() > mostColumns)
            throw InputError(table.name, fmt::format("it has more than {} columns, which is the limit", mostColumns));
        table.columns = std::move(draft.columns);
        std::unordered_set<std::string> names;
        for (Column& column : table.columns) {
            const std::string wanted = column.name.empty() ? "column" : column.name;
            std::string name = freeName(wanted, [&](const std::string& each) { return !names.insert(each).second; });
            if (name != column.name)
                skip(draft.line, fmt::format("{} has a repeated or empty column name, now {}", table.name, name));
            column.name = std::move(name);
        }
        resolveKeys(draft, table);
        if (draft.position)
            imported.positions[table.name] = *draft.position;
    }
    for (const DraftTable& draft : tables_) {
        for (const DraftForeignKey& key : draft.foreignKeys) {
            if (!draft.dropped)
                resolveForeignKey(draft, key);
        }
    }
    std::ranges::stable_sort(schema_.skipped, {}, &Skipped::line);
    imported.schema = std::move(schema_);
    return imported;
}

std::optional<int> SchemaBuilder::positionOf(size_t draftId) const {
    return draftId < positions_.size() ? positions_[draftId] : std::nullopt;
}

void SchemaBuilder::nameTables() {
    std::unordered_set<std::string> taken;
    for (const DraftTable& draft : tables_) {
        positions_.push_back(draft.dropped ? std::nullopt : std::optional<int>(schema_.tables.size()));
        if (draft.dropped)
            continue;
        const bool shared = byLowerName_[asciiLower(draft.name.name)].size() > 1;
        const std::string wanted = draft.name.name.empty() ? "table" : shared ? draft.name.text() : draft.name.name;
        std::string name = freeName(wanted, [&](const auto& each) { return !taken.insert(asciiLower(each)).second; });
        if (name != wanted)
            skip(draft.line, fmt::format("Another table is called {}, so this one is now {}", wanted, name));
        schema_.tables.push_back({.name = std::move(name),
                                  .schemaName = draft.name.schema,
                                  .checks = draft.checks,
                                  .partitioning = draft.partitioning,
                                  .comment = draft.comment,
                                  .rows = draft.rows});
    }
}

void SchemaBuilder::resolveKeys(const DraftTable& draft, Table& table) {
    std::string missing;
    if (auto key = positionsOf(table, draft.primaryKey, missing))
        table.primaryKey = std::move(*key);
    else
        skip(draft.line, fmt::format("The primary key of {} names {}, which is not a column", table.name, missing));
    dropRepeats(table.primaryKey);
    for (const int part : table.primaryKey) {
        // SQLite lets NULL into a primary key, unless it is the rowid.
        Column& column = table.columns[part];
        const bool rowid = table.primaryKey.size() == 1 && sameName(column.sourceType, "integer");
        column.nullable &= dialect() == Dialect::Sqlite && !rowid;
        column.generated |= dialect() == Dialect::Sqlite && rowid;
    }
    for (const DraftIndex& index : draft.indexes) {
        if (auto columns = positionsOf(table, index.columns, missing)) {
            dropRepeats(*columns);
            const bool unique = index.unique && !columns->empty();
            table.indexes.push_back({index.name, std::move(*columns), unique, index.definition});
        } else {
            skip(index.line, fmt::format("An index of {} names {}, which is not a column", table.name, missing));
        }
    }
}

void SchemaBuilder::resolveForeignKey(const DraftTable& draft, const DraftForeignKey& key) {
    Table& table = schema_.tables[*positions_[draft.id]];
    const auto leaveOut = [&](const std::string& cause) {
        const std::string columns = key.columns.empty() ? "" : " (" + joined(key.columns) + ")";
        skip(key.line, fmt::format("The foreign key from {}{} to {} is left out: {}", table.name, columns,
                                   key.table.text(), cause));
    };
    const DraftTable* target = findTable(key.table, draft.name.schema);
    if (!target)
        return leaveOut("there is no such table");
    const Table& parent = schema_.tables[*positions_[target->id]];
    std::string missing;
    const auto columns = positionsOf(table, key.columns, missing);
    if (!columns)
        return leaveOut(fmt::format("{} has no column {}", table.name, missing));
    auto references = key.references.empty() ? parent.primaryKey : positionsOf(parent, key.references, missing);
    if (!references)
        return leaveOut(fmt::format("{} has no column {}", parent.name, missing));
    if (columns->empty())
        references->clear();
    if (references->size() != columns->size())
        return leaveOut(references->empty() ? "that table has no primary key" : "the numbers of columns differ");
    table.foreignKeys.push_back({key.name, *columns, *positions_[target->id], *references, key.onDelete, key.onUpdate,
                                 key.enforced, key.manyToMany});
}

void addSkipped(Schema& schema, int line, std::string reason) {
    if (schema.skipped.size() < mostSkipped)
        schema.skipped.push_back({line, std::move(reason)});
    else if (schema.skipped.size() == mostSkipped)
        schema.skipped.push_back({line, fmt::format("There is more: only the first {} notes are kept", mostSkipped)});
}

} // namespace rowsmith
