#include "model/edit/schema_diff.h"

#include "model/table_finder.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace rowsmith {
namespace {

using Kind = SchemaChange::Kind;

/// A part of a table: what it is, and how it is.
struct Part {
    std::string name;
    std::string description;
};

std::string describe(const Column& column) {
    std::string text = typeName(column.type);
    if (!column.type.labels.empty())
        text += " of " + joined(column.type.labels, "|");
    if (!column.collation.name.empty())
        text += " collate " + column.collation.name;
    if (!column.defaultSql.empty())
        text += " default " + column.defaultSql;
    if (!column.computedSql.empty())
        text += " as " + column.computedSql;
    return text + (column.generated ? " generated" : "") + (column.nullable ? "" : " not null");
}

std::vector<Part> partsOf(const Schema& schema, const Table& table) {
    const auto list = [](const Table& owner, const std::vector<int>& columns) {
        return "(" + joined(owner.columnNames(columns)) + ")";
    };
    std::vector<Part> parts;
    parts.reserve(table.columns.size());
    for (const Column& column : table.columns)
        parts.push_back({"column " + column.name, describe(column)});
    if (!table.primaryKey.empty())
        parts.push_back({"primary key", list(table, table.primaryKey)});
    for (const Index& index : table.indexes)
        parts.push_back({(index.unique ? "unique key " : "index ") + list(table, index.columns), index.definition});
    for (const ForeignKey& key : table.foreignKeys) {
        const Table& parent = schema.tables[key.table];
        if (key.columns.empty()) {
            parts.push_back({(key.manyToMany ? "many-to-many line to " : "line to ") + parent.name});
        } else {
            parts.push_back({fmt::format("foreign key {} to {}", list(table, key.columns), parent.name),
                             fmt::format("{} on delete {}", list(parent, key.references), nameOf(key.onDelete))});
        }
    }
    for (const Check& check : table.checks)
        parts.push_back({"check " + check.sql});
    return parts;
}

void compareParts(const std::string& table, const std::vector<Part>& before, const std::vector<Part>& after,
                  std::vector<SchemaChange>& changes) {
    std::multimap<std::string, const Part*> unmatched;
    for (const Part& part : before)
        unmatched.emplace(asciiLower(part.name), &part);
    for (const Part& part : after) {
        const std::string name = asciiLower(part.name);
        if (!unmatched.contains(name)) {
            changes.push_back(
                {Kind::Added, table, part.description.empty() ? part.name : part.name + ": " + part.description});
            continue;
        }
        const Part* old = unmatched.extract(unmatched.lower_bound(name)).mapped();
        if (old->description != part.description)
            changes.push_back({Kind::Changed, table,
                               fmt::format("{}: was {}, now {}", part.name, old->description, part.description)});
    }
    for (const auto& [name, part] : unmatched)
        changes.push_back({Kind::Removed, table, part->name});
}

} // namespace

std::vector<SchemaChange> compareSchemas(const Schema& before, const Schema& after) {
    const TableFinder inBefore(before);
    const TableFinder inAfter(after);
    std::vector<SchemaChange> changes;
    for (const Table& table : after.tables) {
        if (const auto old = inBefore.find(table.name))
            compareParts(table.name, partsOf(before, before.tables[*old]), partsOf(after, table), changes);
        else
            changes.push_back({Kind::Added, table.name, "the table, with " + counted(table.columns.size(), "column")});
    }
    for (const Table& table : before.tables) {
        if (!inAfter.find(table.name))
            changes.push_back({Kind::Removed, table.name, "the table"});
    }
    return changes;
}

} // namespace rowsmith
