#include "model/edit/reimport.h"

#include "model/edit/by_hand.h"
#include "model/edit/follow.h"
#include "model/row_file.h"
#include "model/table_finder.h"

#include <algorithm>
#include <utility>

namespace rowsmith {
namespace {

template <typename Named>
Named* named(std::vector<Named>& items, const std::string& name) {
    auto found = std::ranges::find(items, name, &Named::name);
    if (found == items.end())
        found = std::ranges::find_if(items, [&](const Named& item) { return sameName(item.name, name); });
    return found == items.end() ? nullptr : &*found;
}

/// A rename gives way where the source has since taken the new name for something else.
template <typename Named>
void renameAgain(const std::vector<Named>& old, std::vector<Named>& fresh) {
    std::vector<std::pair<Named*, const Named*>> renames;
    for (const Named& each : old) {
        if (Named* same = each.importedAs.value_or("").empty() ? nullptr : named(fresh, *each.importedAs))
            renames.emplace_back(same, &each);
    }
    for (const auto& [item, model] : renames)
        item->importedAs = std::exchange(item->name, "");
    for (const auto& [item, model] : renames) {
        const auto taken = [&](const std::string& name) { return named(fresh, name) != nullptr; };
        item->name = taken(model->name) ? freeName(*item->importedAs, taken) : model->name;
    }
}

std::optional<std::vector<int>> sameColumns(const Table& old, const std::vector<int>& columns, Table& fresh) {
    std::vector<int> found;
    for (const int index : columns) {
        const Column* column = named(fresh.columns, old.columns[index].name);
        if (!column)
            return std::nullopt;
        found.push_back(static_cast<int>(column - fresh.columns.data()));
    }
    return found;
}

void keepKey(const Schema& old, const Table& oldChild, ForeignKey key, Schema& fresh, Table& child) {
    const Table& oldParent = old.tables[key.table];
    Table* parent = named(fresh.tables, oldParent.name);
    const auto columns = sameColumns(oldChild, key.columns, child);
    const auto references = parent ? sameColumns(oldParent, key.references, *parent) : std::nullopt;
    if (!columns || !references)
        return;
    key.table = static_cast<int>(parent - fresh.tables.data());
    key.columns = *columns;
    key.references = *references;
    const auto toParentBy = [&](const std::vector<int>& by) {
        return std::ranges::find_if(child.foreignKeys, [&](const ForeignKey& other) {
            return other.table == key.table && other.columns == by && other.manyToMany == key.manyToMany;
        });
    };
    if (toParentBy(key.columns) != child.foreignKeys.end())
        return;
    if (!key.references.empty() && !parent->isUnique(key.references, true))
        parent->indexes.push_back({.columns = key.references, .unique = true});
    const auto line = toParentBy({});
    if (line != child.foreignKeys.end() && line->drawnOneToOne && !child.isUnique(key.columns, true))
        child.indexes.push_back({.columns = key.columns, .unique = true});
    if (line != child.foreignKeys.end())
        *line = std::move(key);
    else
        child.foreignKeys.push_back(std::move(key));
}

/// Many-to-many lines that a junction table, made by hand, has replaced.
void dropReplacedLines(Schema& schema) {
    for (const Table& junction : schema.tables) {
        if (junction.importedAs != addedByHand || junction.foreignKeys.size() != 2)
            continue;
        const int parent = junction.foreignKeys[1].table;
        auto& keys = schema.tables[junction.foreignKeys[0].table].foreignKeys;
        const auto line =
            std::ranges::find_if(keys, [&](const ForeignKey& key) { return key.manyToMany && key.table == parent; });
        if (line != keys.end())
            keys.erase(line);
    }
}

void keepWorkByHand(const Schema& old, Schema& fresh) {
    renameAgain(old.tables, fresh.tables);
    const TableFinder tables(fresh);
    for (const Table& table : old.tables) {
        const auto position = tables.find(table.name);
        Table* same = position ? &fresh.tables[*position] : nullptr;
        if (!same && table.importedAs == addedByHand)
            fresh.tables.emplace_back(table).foreignKeys.clear();
        if (!same)
            continue;
        renameAgain(table.columns, same->columns);
        for (const Column& column : table.columns) {
            if (column.importedAs == addedByHand && !named(same->columns, column.name))
                same->columns.push_back(column);
        }
        const auto byHand = [&](int column) { return table.columns[column].importedAs == addedByHand; };
        for (Index index : table.indexes) {
            const auto columns = sameColumns(table, index.columns, *same);
            if (!columns || std::ranges::none_of(index.columns, byHand) ||
                std::ranges::count(same->indexes, *columns, &Index::columns) > 0)
                continue;
            index.columns = *columns;
            same->indexes.push_back(std::move(index));
        }
        if (same->primaryKey.empty() && std::ranges::all_of(table.primaryKey, byHand))
            same->primaryKey = sameColumns(table, table.primaryKey, *same).value();
    }
    for (const Table& table : old.tables) {
        for (const ForeignKey& key : table.foreignKeys) {
            if (Table* child = key.byHand ? named(fresh.tables, table.name) : nullptr)
                keepKey(old, table, key, fresh, *child);
        }
    }
    dropReplacedLines(fresh);
}

/// A size that merely counted the old rows gives way to the new count, and one that the user declared does not.
void keepSizes(const Project& project, Schema& fresh) {
    std::optional<RowFile> rows;
    if (!project.rowFile.empty() && std::filesystem::exists(project.rowFile))
        rows.emplace(project.rowFile, *project.schema);
    const TableFinder tables(fresh);
    for (int i = 0; i < std::ssize(project.schema->tables); ++i) {
        const Table& old = project.schema->tables[i];
        const auto position = tables.find(old.name);
        Table* table = position ? &fresh.tables[*position] : nullptr;
        const bool declared = old.rows && (!rows || *old.rows != static_cast<double>(rows->rowCount(i)));
        if (!table || (table->rows && !declared))
            continue;
        table->rows = old.rows;
        for (const Column& oldColumn : old.columns) {
            Column* column = named(table->columns, oldColumn.name);
            if (column && column->type.kind == oldColumn.type.kind && oldColumn.facts != ColumnFacts())
                column->facts = oldColumn.facts;
        }
        for (const CombinationFact& fact : old.combinations) {
            auto columns = sameColumns(old, fact.columns, *table);
            if (!columns)
                continue;
            std::ranges::sort(*columns);
            std::erase_if(table->combinations, [&](const CombinationFact& other) { return other.columns == *columns; });
            table->combinations.push_back({std::move(*columns), fact.distinct});
        }
    }
}

} // namespace

Project withNewSource(Project project, Schema source, const std::filesystem::path& newRows) {
    keepWorkByHand(*project.schema, source);
    keepSizes(project, source);
    const TableFinder tables(source);
    project.positions.edit([&](Positions& positions) {
        for (const auto& [name, position] : Positions(positions)) {
            if (const auto table = tables.find(name))
                positions[source.tables[*table].name] = position;
        }
    });
    applySchema(project, std::move(source));
    if (!newRows.empty())
        project.rowFile = newRows;
    return project;
}

} // namespace rowsmith
