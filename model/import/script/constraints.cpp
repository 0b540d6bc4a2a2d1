#include "model/import/script/statements.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::script {
namespace {

using sql::TokenKind;

const Words constraintKinds{"primary", "unique", "foreign", "check", "references", "exclude"};

/// Passes what may stand between KEY and its columns, and gives the index's name if that is among it.
std::string readIndexHead(Cursor& cursor) {
    std::string name;
    while (!cursor.atEnd() && !cursor.peek().is('(')) {
        if (cursor.accept("using"))
            cursor.take();
        else if (!cursor.acceptAny({"clustered", "nonclustered", "hash", "columnstore", "unique", "if not exists"}))
            name = cursor.name();
    }
    return name;
}

/// A part is plain if it is a column, perhaps with a prefix length, a collation, an operator class and an order.
std::optional<std::string> plainColumn(Cursor part) {
    if (!part.peek().isName() && part.peek().kind != TokenKind::String)
        return std::nullopt;
    std::string name = part.name();
    if (part.peek().is('(') && part.peek(1).kind == TokenKind::Number && part.peek(2).is(')'))
        part.skip();
    const bool plain = std::ranges::all_of(part.rest(), [](auto& token) { return token.isName() || token.is('.'); });
    return plain && !part.has("is") && !part.has("end") ? std::optional(std::move(name)) : std::nullopt;
}

ReferentialAction readAction(Cursor& cursor) {
    const auto& names = EnumNames<ReferentialAction>::values;
    for (size_t i = 0; i < names.size(); ++i) {
        if (cursor.accept(names[i])) {
            if (cursor.peek().is('('))
                cursor.skip();
            return static_cast<ReferentialAction>(i);
        }
    }
    throw NotUnderstood{"CASCADE, RESTRICT, NO ACTION, SET NULL or SET DEFAULT"};
}

void readReferences(DraftForeignKey& key, Cursor& cursor) {
    key.table = cursor.tableName();
    if (cursor.peek().is('('))
        key.references = cursor.nameList();
    for (;;) {
        if (cursor.accept("on delete"))
            key.onDelete = readAction(cursor);
        else if (!cursor.peek(2).isOneOf({"current_timestamp", "now"}) && cursor.accept("on update"))
            key.onUpdate = readAction(cursor);
        else if (cursor.acceptAny({"not valid", "not enforced", "disable", "novalidate"}))
            key.enforced = false;
        else if (cursor.peek().is("comment") || !skipConstraintOption(cursor))
            return;
    }
}

void readKey(State& state, DraftTable& table, DraftIndex key, bool primary, Cursor& cursor) {
    const Cursor whole = cursor;
    while (cursor.acceptAny({"clustered", "nonclustered", "hash", "nulls not distinct", "nulls distinct"})) {
    }
    if (key.columns.empty() && cursor.accept("using index")) {
        const std::string name = cursor.name();
        const auto index = std::ranges::find_if(table.indexes, [&](auto& each) { return sameName(each.name, name); });
        if (index == table.indexes.end())
            throw NotUnderstood{"the name of an index"};
        key.columns = index->columns;
        table.indexes.erase(index);
    } else if (key.columns.empty() || cursor.peek().is('(')) {
        const std::string name = readIndexHead(cursor);
        const DraftIndex parts = readIndexParts(state, cursor, whole);
        key = {name.empty() ? key.name : name, parts.columns, key.unique && parts.definition.empty(), parts.definition,
               key.line};
    }
    if (!primary || !key.unique) {
        table.indexes.push_back(std::move(key));
    } else if (table.primaryKey.empty() || std::ranges::equal(table.primaryKey, key.columns, sameName)) {
        table.primaryKey = std::move(key.columns);
        table.primaryKeyName = std::move(key.name);
    } else {
        state.builder.skip(key.line,
                           fmt::format("{} has a second primary key, which is kept as a plain index", table.name.name));
        key.unique = false;
        table.indexes.push_back(std::move(key));
    }
}

} // namespace

bool startsConstraint(const State& state, Cursor cursor) {
    if (cursor.acceptAny({"constraint", "primary key", "foreign key", "unique", "check", "period for",
                          "supplemental log", "exclude using", "exclude ("}))
        return true;
    if (state.in(Dialect::PostgreSql) || state.in(Dialect::Sqlite) || state.in(Dialect::Oracle))
        return false;
    const bool special = cursor.acceptAny({"fulltext", "spatial", "vector"});
    if (!cursor.acceptAny({"index", "key"}) && !special)
        return false;
    // "key varchar(10)" is a column, and "key by_name (name)" is not.
    const bool listed = cursor.skipTo({"(", "columnstore", "default", "references", "check", "as"}) &&
                        (cursor.peek().is("columnstore") || cursor.peek().is('('));
    return listed && !cursor.peek(1).isLiteral() && !cursor.peek(1).is("max");
}

bool readConstraint(State& state, DraftTable& table, const std::string& column, Cursor& cursor) {
    const Cursor start = cursor;
    std::string name;
    if (cursor.accept("constraint")) {
        cursor.accept("if not exists");
        name = cursor.peek().isOneOf(constraintKinds) ? "" : cursor.name();
    }
    const auto own = [&] { return column.empty() ? std::vector<std::string>() : std::vector{column}; };
    const auto line = [&] { return state.lineOf(start.peek()); };
    if (cursor.accept("primary key") || (!column.empty() && cursor.accept("key"))) {
        readKey(state, table, {name, own(), true, "", line()}, true, cursor);
    } else if (cursor.acceptAny({"unique key", "unique index", "unique"})) {
        readKey(state, table, {name, own(), true, "", line()}, false, cursor);
    } else if (cursor.peek().isOneOf({"foreign", "references"})) {
        DraftForeignKey key{.name = name, .columns = own(), .line = line()};
        if (cursor.accept("foreign key") && !cursor.peek().is("references")) {
            readIndexHead(cursor);
            key.columns = cursor.nameList();
        }
        if (!cursor.accept("references") || key.columns.empty())
            throw NotUnderstood{"columns and then REFERENCES"};
        readReferences(key, cursor);
        if (!state.in(Dialect::MySql) && key.table.schema.empty() && state.find({key.table.name, state.currentSchema}))
            key.table.schema = state.currentSchema;
        table.foreignKeys.push_back(std::move(key));
    } else if (cursor.accept("check")) {
        cursor.accept("not for replication");
        table.checks.push_back({name, cursor.group().text()});
    } else if (!column.empty()) {
        if (cursor.accept("index")) {
            table.indexes.push_back({cursor.name(), own(), cursor.accept("unique"), "", line()});
            return true;
        }
        return cursor.rest().size() < start.rest().size();
    } else if (cursor.acceptAny({"exclude", "fulltext", "spatial", "vector"}) || cursor.has("columnstore")) {
        table.indexes.push_back({.name = name, .definition = start.text()});
        cursor.skipRest();
    } else if (cursor.acceptAny({"index", "key"})) {
        readKey(state, table, {name, {}, cursor.has("unique"), "", line()}, false, cursor);
    } else if (cursor.acceptAny({"period for", "supplemental log"})) {
        cursor.skipRest();
    } else {
        cursor = start;
        return false;
    }
    return true;
}

bool skipConstraintOption(Cursor& cursor) {
    if (cursor.accept("using index")) {
        cursor.skipTo({"enable", "disable", "constraint", "not", "default", "references", "check"});
    } else if (cursor.acceptAny(
                   {"with fillfactor", "key_block_size", "engine_attribute", "secondary_engine_attribute"})) {
        cursor.accept('=');
        cursor.take();
    } else if (cursor.acceptAny({"initially", "match", "on conflict", "using", "include", "with parser", "comment"}) ||
               (cursor.peek(1).is('(') && cursor.accept("with"))) {
        cursor.skip();
    } else if (!cursor.peek(1).isOneOf({"delete", "update"}) && cursor.accept("on")) {
        cursor.take();
        if (cursor.peek().is('('))
            cursor.skip();
    } else {
        return cursor.acceptAny({"enable",         "validate",     "rely",        "norely",    "deferrable",
                                 "not deferrable", "enforced",     "asc",         "desc",      "not for replication",
                                 "no inherit",     "visible",      "invisible",   "ignored",   "not ignored",
                                 "clustered",      "nonclustered", "with values", "not valid", "not enforced",
                                 "disable",        "novalidate"});
    }
    return true;
}

DraftIndex readIndexParts(State& state, Cursor& cursor, const Cursor& whole) {
    DraftIndex index{.line = state.lineOf(whole.peek())};
    bool plain = true;
    for (const Cursor& part : cursor.group().items()) {
        auto column = plainColumn(part);
        plain &= column.has_value();
        if (plain)
            index.columns.push_back(std::move(*column));
    }
    const bool partial = cursor.has("where");
    if (!plain || partial)
        index.definition = whole.text();
    if (partial)
        cursor.skipRest();
    return index;
}

} // namespace rowsmith::script
