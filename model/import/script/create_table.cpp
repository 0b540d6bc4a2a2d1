#include "model/import/script/statements.h"
#include "model/import/source_types.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::script {
namespace {

/// Nothing if the table exists and is to be left as it is.
DraftTable* addTable(State& state, TableName name, const Cursor& at, bool ifNotExists, bool replace) {
    if (name.schema.empty())
        name.schema = state.currentSchema;
    DraftTable* old = state.builder.findTable(name, name.schema);
    const bool caseMatters = !state.in(Dialect::Sqlite) && !state.in(Dialect::SqlServer);
    if (old && sameName(old->name.schema, name.schema) && (old->name.name == name.name || !caseMatters)) {
        if (ifNotExists)
            return nullptr;
        if (!replace && !state.about(*old).temporary)
            state.note(at,
                       fmt::format("{} is created again, which replaces the one at line {}", name.text(), old->line));
        state.builder.dropTable(*old);
    }
    return &state.builder.addTable(std::move(name), state.lineOf(at.peek()));
}

void copyColumns(DraftTable& table, const DraftTable& from, bool withKeys) {
    if (&table == &from)
        return;
    for (const Column& column : from.columns) {
        if (!table.findColumn(column.name) && table.columns.size() <= mostColumns)
            table.columns.push_back(column);
    }
    if (withKeys) {
        table.primaryKey = from.primaryKey;
        table.indexes = from.indexes;
    }
}

void readLike(State& state, DraftTable& table, Cursor& cursor) {
    const Cursor start = cursor;
    if (const DraftTable* model = state.findOrNote(cursor.tableName(), start))
        copyColumns(table, *model,
                    state.in(Dialect::MySql) || cursor.has("including all") || cursor.has("including indexes"));
}

void readInherits(State& state, DraftTable& table, Cursor options) {
    if (!options.skipTo({"inherits"}))
        return;
    options.take();
    for (Cursor item : options.group().items()) {
        const Cursor start = item;
        if (const DraftTable* parent = state.findOrNote(item.tableName(), start); parent && parent != &table) {
            copyColumns(table, *parent, false);
            state.about(*parent).heirs.push_back(&table);
        }
    }
}

void readTableOptions(State& state, DraftTable& table, Cursor options) {
    while (!options.atEnd()) {
        const Cursor start = options;
        if (options.accept("comment")) {
            options.accept('=');
            table.comment = options.take().value();
        } else if (options.accept("auto_increment")) {
            options.accept('=');
            state.about(table).firstId = options.integer().value_or(1);
        } else if (options.acceptAny({"engine = myisam", "engine myisam"})) {
            for (DraftForeignKey& key : table.foreignKeys)
                key.enforced = false;
        } else if (options.acceptAny({"without rowid", "strict"})) {
            for (const std::string& name : table.primaryKey) {
                if (Column* column = table.findColumn(name))
                    column->nullable = false;
            }
        } else if (options.accept("partition by")) {
            options.skipTo({"("});
            options.skip();
            table.partitioning = options.textSince(start);
        } else {
            options.skip();
        }
    }
}

} // namespace

std::string collationAmong(State& state, Cursor options) {
    std::string collation;
    while (!options.atEnd()) {
        const bool characterSet = state.in(Dialect::MySql) && options.acceptAny({"character set", "charset"});
        if (!characterSet && !options.acceptAny({"collate", "collation", "lc_collate", "locale", "icu_locale"})) {
            options.skip();
            continue;
        }
        options.accept('=');
        const std::string name = options.take().value();
        if (!characterSet)
            collation = name;
        else if (collation.empty())
            collation = mySqlCollationOf(name, state.mySql8);
    }
    state.mySql8 |= collation.find("_0900_") != std::string::npos;
    return collation;
}

void createTable(State& state, Cursor& cursor, bool temporary, bool replace) {
    const bool ifNotExists = cursor.accept("if not exists");
    const Cursor start = cursor;
    const TableName name = cursor.tableName();
    temporary |= name.name.starts_with('#') || sameName(name.schema, "pg_temp") ||
                 (state.in(Dialect::Sqlite) && sameName(name.schema, "temp"));
    DraftTable* parent = cursor.accept("partition of") ? state.findOrNote(cursor.tableName(), start) : nullptr;
    const bool like = cursor.accept("like");
    const bool listed = cursor.peek().is('(') && !cursor.peek(1).is("select");
    Cursor body = listed ? cursor.group() : Cursor();
    if ((!parent && !like && !listed) || cursor.has("as select") || cursor.has("select")) {
        if (!temporary)
            state.note(start, fmt::format("{} is left out, since the script does not list its columns", name.text()));
        state.viewsAndSequences.insert(asciiLower(name.name));
        return;
    }
    DraftTable* table = addTable(state, name, start, ifNotExists, replace);
    if (!table)
        return;
    TableState& about = state.about(*table);
    about = {.partitionOf = parent, .temporary = temporary, .collation = collationAmong(state, cursor)};
    if (parent) {
        copyColumns(*table, *parent, false);
        state.about(*parent).heirs.push_back(table);
    }
    if (like)
        readLike(state, *table, cursor);
    readInherits(state, *table, cursor);
    const std::string what = "An entry of " + name.name;
    for (const Cursor& item : body.items()) {
        state.attempt(item, what, [&](Cursor& element) {
            element.accept("like") ? readLike(state, *table, element) : readTableElement(state, *table, element);
        });
    }
    readTableOptions(state, *table, cursor);
}

} // namespace rowsmith::script
