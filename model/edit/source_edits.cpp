#include "model/edit/source_edits.h"

#include "model/edit/by_hand.h"
#include "model/edit/follow.h"
#include "model/facts.h"
#include "model/import/schema_builder.h"
#include "model/import/source_types.h"
#include "model/import/text.h"
#include "model/index_list.h"
#include "model/key_names.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

namespace rowsmith {
namespace {

template <typename Change>
Project withSchema(Project project, const Change& change) {
    Schema schema = *project.schema;
    change(schema);
    applySchema(project, std::move(schema));
    return project;
}

template <typename Change>
Project withTable(Project project, int table, const Change& change) {
    return withSchema(std::move(project), [&](Schema& schema) { change(schema.tables.at(table)); });
}

/// `self` is the one being renamed, which may keep its name.
template <typename Named>
void checkName(const std::string& name, const std::vector<Named>& others, std::string_view what,
               const Named* self = nullptr) {
    if (trimmed(name).empty() || !isUtf8(name))
        throw InputError(fmt::format("A {} needs a name.", what));
    if (std::ranges::any_of(others, [&](const Named& other) { return &other != self && sameName(other.name, name); }))
        throw InputError(fmt::format("There is already a {} \"{}\".", what, name));
}

template <typename Named>
void rename(Named& named, const std::string& name) {
    const std::string imported = named.importedAs.value_or(named.name);
    named.importedAs = imported == name ? std::nullopt : std::optional(imported);
    named.name = name;
}

void checkAmount(std::optional<double> amount, std::string_view what, double highest = 1e18) {
    if (amount && !(*amount >= 0 && *amount <= highest))
        throw InputError(fmt::format("The {} must be between 0 and {}.", what, highest));
}

void checkFacts(const ColumnFacts& facts) {
    checkAmount(facts.distinct, "number of distinct values");
    checkAmount(facts.width, "width");
    checkAmount(facts.nullShare, "share of NULLs", 1);
    checkAmount(facts.topShare, "share of the most common value", 1);
    if (facts.lowest && facts.highest && *facts.lowest > *facts.highest)
        throw InputError("The lowest value is above the highest.");
}

void checkColumnSet(const Table& table, const std::vector<int>& columns) {
    std::set<int> seen;
    for (const int column : columns) {
        if (const std::string& name = table.columns.at(column).name; !seen.insert(column).second)
            throw InputError(fmt::format("The column {} is listed twice.", name));
    }
}

void append(Table& table, Column column) {
    checkName(column.name, table.columns, "column");
    checkFacts(column.facts);
    if (table.columns.size() == mostColumns)
        throw InputError(fmt::format("A table may have at most {} columns.", mostColumns));
    column.importedAs = addedByHand;
    table.columns.push_back(std::move(column));
}

void setKey(Table& table, const std::vector<int>& columns) {
    checkColumnSet(table, columns);
    table.primaryKey = columns;
    for (const int column : columns)
        table.columns[column].nullable = false;
}

const std::vector<int>& keyOf(const Table& table) {
    if (table.primaryKey.empty())
        throw InputError(fmt::format("{} has no primary key to refer to. Give it one first.", table.name));
    return table.primaryKey;
}

void checkTypes(const Table& child, const Table& parent, const ForeignKey& key) {
    for (size_t i = 0; i < key.columns.size(); ++i) {
        const Column& column = child.columns[key.columns[i]];
        const Column& referred = parent.columns[key.references[i]];
        if (!canMatch(column.type, referred.type)) {
            throw InputError(fmt::format("{}.{} is {} and {}.{} is {}, so they cannot be equal.", child.name,
                                         column.name, typeName(column.type), parent.name, referred.name,
                                         typeName(referred.type)));
        }
    }
}

ForeignKey checkedKey(const Schema& schema, const Table& child, ForeignKey key) {
    const Table& parent = schema.tables.at(key.table);
    key.byHand = true;
    if (key.manyToMany || key.columns.empty()) {
        key.columns = key.references = {};
        return key;
    }
    key.drawnOneToOne = key.drawnOptional = false;
    if (key.references.empty())
        key.references = keyOf(parent);
    checkColumnSet(child, key.columns);
    checkColumnSet(parent, key.references);
    const std::string referred = fmt::format("{} ({})", parent.name, joined(parent.columnNames(key.references)));
    if (key.columns.size() != key.references.size())
        throw InputError(
            fmt::format("It takes {} to refer to {}.", counted(key.references.size(), "column"), referred));
    if (!parent.isUnique(key.references, true))
        throw InputError(
            fmt::format("{} is not a key, so a row could refer to several rows. Make it unique first.", referred));
    checkTypes(child, parent, key);
    for (const ForeignKey& other : child.foreignKeys) {
        if (other.table == key.table && other.columns == key.columns && other.references == key.references)
            throw InputError(fmt::format("{} ({}) already refers to {}.", child.name,
                                         joined(child.columnNames(key.columns)), referred));
    }
    return key;
}

std::vector<ForeignKey>::iterator bareLineTo(Table& child, int parent) {
    return std::ranges::find_if(child.foreignKeys, [&](const ForeignKey& key) {
        return key.table == parent && key.columns.empty() && !key.manyToMany;
    });
}

void putKey(Schema& schema, int table, const ForeignKey& wanted) {
    Table& child = schema.tables.at(table);
    ForeignKey key = checkedKey(schema, child, wanted);
    const auto line = key.columns.empty() ? child.foreignKeys.end() : bareLineTo(child, key.table);
    if (line == child.foreignKeys.end()) {
        child.foreignKeys.push_back(std::move(key));
        return;
    }
    if (line->drawnOneToOne && !child.isUnique(key.columns, true))
        child.indexes.push_back({.columns = key.columns, .unique = true});
    *line = std::move(key);
}

/// Returns the new columns.
std::vector<int> referTo(Schema& schema, int child, int parentIndex, bool nullable) {
    const Table parent = schema.tables.at(parentIndex);
    Table& table = schema.tables.at(child);
    ForeignKey key{.table = parentIndex};
    for (const int part : keyOf(parent)) {
        const Column& original = parent.columns[part];
        const std::string name = freeName(KeyName(parent.name, original.name).referringName(),
                                          [&](const std::string& each) { return table.findColumn(each).has_value(); });
        key.columns.push_back(static_cast<int>(table.columns.size()));
        append(table, {.name = name,
                       .type = original.type,
                       .sourceType = original.generated ? typeName(original.type) : original.sourceType,
                       .nullable = nullable,
                       .collation = original.collation});
    }
    putKey(schema, child, key);
    return key.columns;
}

Table& appendTable(Schema& schema, const std::string& name) {
    checkName(name, schema.tables, "table");
    return schema.tables.emplace_back(Table{.name = name, .importedAs = addedByHand});
}

template <typename Item>
void eraseAt(std::vector<Item>& items, int index) {
    items.erase(items.begin() + (&items.at(index) - items.data()));
}

void closeGap(std::vector<int>& numbers, int removed) {
    for (int& number : numbers)
        number -= number > removed ? 1 : 0;
}

} // namespace

Column withType(Column column, const std::string& typeText, Dialect dialect) {
    const bool native = sourceType(typeText, dialect).has_value();
    if (!native && !sourceType(typeText, Dialect::Generic))
        throw InputError(fmt::format(
            "There is no type \"{}\". Try integer, bigint, decimal(10,2), varchar(40), date or timestamp.", typeText));
    const Column typed = sourceColumn({}, typeText, native ? dialect : Dialect::Generic);
    if (column.type.kind != typed.type.kind)
        column.facts.width = column.facts.lowest = column.facts.highest = std::nullopt;
    const std::string collation = std::exchange(column.collation, {}).name;
    column.type = typed.type;
    column.sourceType = typeText;
    column.generated = (column.generated || typed.generated) && column.type.isNumber();
    setCollation(column, collation, dialect);
    return column;
}

Project addTable(Project project, const Table& table, std::optional<Position> position) {
    if (position)
        project.positions.edit([&](Positions& positions) { positions[table.name] = *position; });
    return withSchema(std::move(project), [&](Schema& schema) {
        checkAmount(table.rows, "row count");
        Table& added = appendTable(schema, table.name);
        for (const Column& column : table.columns)
            append(added, column);
        setKey(added, table.primaryKey);
        added.comment = table.comment;
        added.rows = table.rows;
    });
}

Project renameTable(Project project, int table, const std::string& name) {
    Schema schema = *project.schema;
    checkName(name, schema.tables, "table", &schema.tables.at(table));
    for (SourceObject& object : schema.objects) {
        if (sameName(object.table, schema.tables[table].name))
            object.table = name;
    }
    rename(schema.tables[table], name);
    applyRenames(project, std::move(schema));
    return project;
}

Project removeTable(Project project, int table) {
    return withSchema(std::move(project), [&](Schema& schema) {
        eraseAt(schema.tables, table);
        for (Table& other : schema.tables) {
            std::erase_if(other.foreignKeys, [&](const ForeignKey& key) { return key.table == table; });
            for (ForeignKey& key : other.foreignKeys)
                key.table -= key.table > table ? 1 : 0;
        }
    });
}

Project setRowCount(Project project, int table, std::optional<double> rows) {
    checkAmount(rows, "row count");
    project.schema.edit([&](Schema& schema) {
        if (rows)
            resizeTable(schema, table, *rows);
        else
            schema.tables.at(table).rows.reset();
    });
    return project;
}

Project addColumn(Project project, int table, Column column) {
    return withTable(std::move(project), table, [&](Table& owner) { append(owner, std::move(column)); });
}

Project changeColumn(Project project, int table, int column, Column changed) {
    checkFacts(changed.facts);
    if (changed.name != project.schema->tables.at(table).columns.at(column).name) {
        Schema schema = *project.schema;
        auto& columns = schema.tables[table].columns;
        checkName(changed.name, columns, "column", &columns[column]);
        rename(columns[column], changed.name);
        applyRenames(project, std::move(schema));
    }
    return withTable(std::move(project), table, [&](Table& owner) {
        if (changed.nullable && !owner.columns[column].nullable && contains(owner.primaryKey, column))
            throw InputError(fmt::format("{} is part of the primary key, so it cannot be NULL.", changed.name));
        changed.importedAs = owner.columns[column].importedAs;
        owner.columns[column] = std::move(changed);
    });
}

Project removeColumn(Project project, int table, int column) {
    return withSchema(std::move(project), [&](Schema& schema) {
        Table& owner = schema.tables.at(table);
        eraseAt(owner.columns, column);
        if (contains(owner.primaryKey, column))
            owner.primaryKey.clear();
        closeGap(owner.primaryKey, column);
        std::erase_if(owner.indexes, [&](const Index& index) { return contains(index.columns, column); });
        for (Index& index : owner.indexes)
            closeGap(index.columns, column);
        std::erase_if(owner.foreignKeys, [&](const ForeignKey& key) { return contains(key.columns, column); });
        for (ForeignKey& key : owner.foreignKeys)
            closeGap(key.columns, column);
        std::erase_if(owner.combinations, [&](const CombinationFact& fact) { return contains(fact.columns, column); });
        for (CombinationFact& fact : owner.combinations)
            closeGap(fact.columns, column);
        for (Table& other : schema.tables) {
            std::erase_if(other.foreignKeys, [&](const ForeignKey& key) {
                return key.table == table && contains(key.references, column);
            });
            for (ForeignKey& key : other.foreignKeys) {
                if (key.table == table)
                    closeGap(key.references, column);
            }
        }
    });
}

Project setPrimaryKey(Project project, int table, const std::vector<int>& columns) {
    return withSchema(std::move(project), [&](Schema& schema) {
        Table& owner = schema.tables.at(table);
        const std::vector<int> old = owner.primaryKey;
        setKey(owner, columns);
        // Foreign keys go on referring to the old key, so it must stay unique.
        const auto refers = [&](const ForeignKey& key) {
            return key.table == table && !key.references.empty() && std::ranges::is_permutation(key.references, old);
        };
        if (!owner.isUnique(old, true) && std::ranges::any_of(schema.tables, [&](const Table& other) {
                return std::ranges::any_of(other.foreignKeys, refers);
            }))
            owner.indexes.push_back({.columns = old, .unique = true});
    });
}

Project addIndex(Project project, int table, Index index) {
    return withTable(std::move(project), table, [&](Table& owner) {
        if (index.columns.empty())
            throw InputError("An index needs a column.");
        checkColumnSet(owner, index.columns);
        owner.indexes.push_back(std::move(index));
    });
}

Project removeIndex(Project project, int table, int index) {
    return withSchema(std::move(project), [&](Schema& schema) {
        Table& owner = schema.tables.at(table);
        const Table before = owner;
        eraseAt(owner.indexes, index);
        for (const Table& other : schema.tables) {
            for (const ForeignKey& key : other.foreignKeys) {
                if (key.table == table && before.isUnique(key.references, true) &&
                    !owner.isUnique(key.references, true))
                    throw InputError(fmt::format("{} refers to these columns, so they must stay unique.", other.name));
            }
        }
    });
}

Project addForeignKey(Project project, int table, ForeignKey key) {
    return withSchema(std::move(project), [&](Schema& schema) { putKey(schema, table, key); });
}

Project addForeignKeys(Project project, const std::vector<std::pair<int, ForeignKey>>& keys) {
    return withSchema(std::move(project), [&](Schema& schema) {
        for (const auto& [table, key] : keys)
            putKey(schema, table, key);
    });
}

Project changeForeignKey(Project project, int table, int key, ForeignKey changed) {
    return withSchema(std::move(project), [&](Schema& schema) {
        Table& child = schema.tables.at(table);
        eraseAt(child.foreignKeys, key);
        child.foreignKeys.insert(child.foreignKeys.begin() + key, checkedKey(schema, child, std::move(changed)));
    });
}

Project removeForeignKey(Project project, int table, int key) {
    return withTable(std::move(project), table, [&](Table& owner) { eraseAt(owner.foreignKeys, key); });
}

Project addReferringColumns(Project project, int child, int parent) {
    // Rows that are there already have no value for the new columns.
    const bool hasRows = !project.rowFile.empty() && project.schema->tables.at(child).importedAs != addedByHand;
    return withSchema(std::move(project), [&](Schema& schema) {
        const auto line = bareLineTo(schema.tables.at(child), parent);
        const bool optional = line != schema.tables[child].foreignKeys.end() && line->drawnOptional;
        referTo(schema, child, parent, hasRows || optional || child == parent);
    });
}

Project makeJunction(Project project, int table, int key, const std::string& name) {
    return withSchema(std::move(project), [&](Schema& schema) {
        const ForeignKey line = schema.tables.at(table).foreignKeys.at(key);
        if (!line.manyToMany)
            throw InputError("Only a many-to-many line can become a junction table.");
        eraseAt(schema.tables[table].foreignKeys, key);
        const std::string both = schema.tables[table].name + "_" + schema.tables[line.table].name;
        appendTable(schema,
                    name.empty()
                        ? freeName(both, [&](const std::string& each) { return schema.findTable(each).has_value(); })
                        : name);
        const int junction = static_cast<int>(schema.tables.size()) - 1;
        for (const int side : {table, line.table})
            std::ranges::copy(referTo(schema, junction, side, false),
                              std::back_inserter(schema.tables[junction].primaryKey));
    });
}

} // namespace rowsmith
