#include "model/import/script/statements.h"

#include "model/import/source_types.h"

#include <QRegularExpression>
#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::script {
namespace {

using sql::TokenKind;

void createIndex(State& state, Cursor& cursor, const Cursor& whole, const Cursor& modifiers) {
    cursor.accept("concurrently");
    cursor.accept("if not exists");
    const std::string name = cursor.peek().is("on") ? "" : cursor.path().back();
    if (!cursor.skipTo({"on"}))
        throw NotUnderstood{"ON and a table"};
    cursor.take();
    cursor.accept("only");
    DraftTable* table = state.findOrNote(cursor.tableName(), whole);
    if (!table)
        return;
    const bool special = modifiers.has("fulltext") || modifiers.has("spatial") || modifiers.has("columnstore") ||
                         modifiers.has("xml") || cursor.has("indextype") || cursor.has("from");
    DraftIndex index{.definition = whole.text()};
    if (!special && cursor.skipTo({"("}))
        index = readIndexParts(state, cursor, whole);
    index.name = name;
    index.unique = modifiers.has("unique") && index.definition.empty();
    table->indexes.push_back(std::move(index));
}

/// A domain, an enum, SQL Server's alias for a type, or a composite, which is text to us.
void defineType(State& state, const std::string& name, Cursor& cursor, bool domain) {
    Column column;
    if (cursor.accept("as enum")) {
        for (const Cursor& label : cursor.group().items())
            column.type.labels.push_back(label.peek().value());
    } else if (domain || cursor.accept("from")) {
        cursor.accept("as");
        DraftTable& holder = state.builder.addTable({name});
        state.builder.dropTable(holder);
        column.name = "value";
        readType(state, holder, column, cursor);
        readOptions(state, holder, &column, cursor);
    }
    state.userTypes[asciiLower(name)] = std::move(column);
}

void addLabel(State& state, Cursor& cursor) {
    std::vector<std::string>& labels = state.userTypes[asciiLower(cursor.path().back())].type.labels;
    const std::vector<std::string> old = labels;
    cursor.accept("add value");
    cursor.accept("if not exists");
    std::string label = cursor.name();
    if (old.empty() || std::ranges::count(old, label) > 0)
        return;
    const bool after = cursor.accept("after");
    const auto beside = after || cursor.accept("before") ? std::ranges::find(labels, cursor.name()) : labels.end();
    labels.insert(after && beside != labels.end() ? beside + 1 : beside, std::move(label));
    for (DraftTable& table : state.builder.tables()) {
        for (Column& column : table.columns) {
            if (column.type.labels == old)
                column.type.labels = labels;
        }
    }
}

/// Before it had identity columns, Oracle numbered rows in a trigger.
void markNumberedColumns(DraftTable& table, std::string_view trigger) {
    static const QRegularExpression numbering(
        R"re(:new\."?([\w$#]+)"?\s*:=\s*[\w$#".]+\."?nextval\b|\."?nextval"?\s+into\s+:new\."?([\w$#]+))re",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption);
    for (const QRegularExpressionMatch& match : numbering.globalMatch(QString::fromUtf8(QByteArrayView(trigger)))) {
        if (Column* column = table.findColumn(match.captured(match.lastCapturedIndex()).toStdString()))
            column->generated |= column->type.isNumber();
    }
}

void createObject(State& state, std::string kind, Cursor& cursor, const Cursor& whole) {
    if (cursor.accept("body"))
        return;
    cursor.accept("if not exists");
    SourceObject object{std::move(kind), cursor.path().back(), "", state.lineOf(whole.peek())};
    if (object.kind == "type" || object.kind == "domain") {
        defineType(state, object.name, cursor, object.kind == "domain");
    } else if (object.kind == "trigger" || object.kind == "rule" || object.kind == "policy") {
        if (cursor.skipTo({object.kind == "rule" ? "to" : "on"})) {
            cursor.take();
            DraftTable* table = state.find(cursor.tableName());
            object.table = table ? table->name.name : "";
            if (table)
                markNumberedColumns(*table, cursor.view());
        }
    } else if (object.kind.ends_with("view") || object.kind == "sequence" || object.kind.ends_with("table")) {
        // mysqldump writes a stand-in for each view first.
        if (!state.viewsAndSequences.insert(asciiLower(object.name)).second && state.in(Dialect::MySql))
            return;
        if (object.kind == "virtual table")
            state.virtualTables.insert(asciiLower(object.name));
    }
    state.builder.addObject(std::move(object));
}

void create(State& state, Cursor& cursor, const Cursor& whole) {
    const auto start = cursor.rest();
    if (cursor.has("materialized view log") ||
        !cursor.skipTo({"table",     "index",       "view",          "trigger",    "procedure",  "proc",
                        "function",  "package",     "sequence",      "type",       "domain",     "rule",
                        "event",     "policy",      "aggregate",     "synonym",    "database",   "schema",
                        "extension", "user",        "role",          "login",      "tablespace", "language",
                        "collation", "statistics",  "catalog",       "dimension",  "directory",  "cast",
                        "operator",  "publication", "configuration", "dictionary", "scheme",     "server",
                        "default"}))
        throw NotUnderstood{"a table, an index, a view or another object"};
    const Cursor modifiers(start.first(start.size() - cursor.rest().size()));
    std::string kind = asciiLower(cursor.take().text);
    if (kind == "table" && !modifiers.has("virtual")) {
        createTable(state, cursor, modifiers.has("temporary") || modifiers.has("temp"), modifiers.has("replace"));
    } else if (kind == "index") {
        if (cursor.has("on") || !modifiers.has("fulltext"))
            createIndex(state, cursor, whole, modifiers);
    } else if (kind == "database" || kind == "schema") {
        if (std::string collation = collationAmong(state, cursor); !collation.empty())
            state.collation = std::move(collation);
    } else if (start[modifiers.rest().size()].isOneOf({"table", "view", "trigger", "procedure", "proc", "function",
                                                       "package", "sequence", "type", "domain", "rule", "event",
                                                       "policy", "aggregate", "synonym"})) {
        if (kind == "event" && cursor.accept("trigger"))
            kind = "trigger";
        const std::string prefix = kind == "table" ? "virtual " : modifiers.has("materialized") ? "materialized " : "";
        createObject(state, prefix + (kind == "proc" ? "procedure" : kind), cursor, whole);
    }
}

void drop(State& state, Cursor& cursor) {
    const bool tables = cursor.acceptAny({"table", "temporary table", "foreign table"});
    if (!tables && !cursor.accept("index"))
        return;
    cursor.accept("concurrently");
    cursor.accept("if exists");
    for (Cursor item : cursor.items()) {
        const TableName name = item.tableName();
        if (DraftTable* table = tables ? state.find(name) : nullptr) {
            // An unqualified name must not reach into another schema, as a lookup for a foreign key may.
            if (!name.schema.empty() || isDefaultSchema(table->name.schema) ||
                sameName(table->name.schema, state.currentSchema))
                state.builder.dropTable(*table);
        } else if (!tables) {
            const DraftTable* owner = item.accept("on") ? state.find(item.tableName()) : nullptr;
            for (DraftTable& each : state.builder.tables())
                std::erase_if(each.indexes, [&](auto& index) {
                    return (!owner || owner == &each) && sameName(index.name, name.name);
                });
        }
    }
}

void setComment(State& state, const TableName& name, const std::string& columnName, std::string comment) {
    DraftTable* table = state.find(name);
    if (table && columnName.empty())
        table->comment = std::move(comment);
    else if (Column* column = table ? table->findColumn(columnName) : nullptr)
        column->comment = std::move(comment);
}

void commentOn(State& state, Cursor& cursor) {
    const bool onColumn = cursor.accept("column");
    if (!onColumn && !cursor.accept("table"))
        return;
    std::vector<std::string> path = cursor.path();
    if (!onColumn)
        path.emplace_back();
    path.insert(path.begin(), 2, "");
    cursor.accept("is");
    std::string comment;
    while (cursor.peek().kind == TokenKind::String)
        cursor.take().appendValue(comment);
    setComment(state, {path.end()[-2], path.end()[-3]}, path.back(), std::move(comment));
}

/// SQL Server keeps comments as extended properties.
void addExtendedProperty(State& state, Cursor& cursor) {
    static constexpr std::array names{"name",       "value",      "level0type", "level0name",
                                      "level1type", "level1name", "level2type", "level2name"};
    std::map<std::string, std::string> arguments;
    for (Cursor item : cursor.items()) {
        const bool named = item.peek(1).is('=');
        const std::string name =
            named ? asciiLower(item.peek().value()) : names[std::min(arguments.size(), names.size() - 1)];
        arguments[name] = item.rest().back().is("null") ? "" : item.rest().back().value();
    }
    if (sameName(arguments["name"], "MS_Description") && sameName(arguments["level1type"], "table") &&
        (arguments["level2type"].empty() || sameName(arguments["level2type"], "column")))
        setComment(state, {arguments["level1name"], arguments["level0name"]}, arguments["level2name"],
                   arguments["value"]);
}

void execute(State& state, Cursor& cursor, const Cursor& whole) {
    const std::string procedure = cursor.peek().isName() ? asciiLower(cursor.path().back()) : "";
    if (procedure == "sp_addextendedproperty")
        addExtendedProperty(state, cursor);
    else if (!procedure.starts_with("sp_") || procedure == "sp_executesql" || procedure == "sp_rename")
        state.note(whole, "This code is not run, so what it would create or change is missing");
}

void renameTables(State& state, Cursor& cursor) {
    cursor.accept("table");
    for (Cursor item : cursor.items()) {
        DraftTable* table = state.findOrNote(item.tableName(), cursor);
        item.accept("to");
        const TableName name = item.tableName();
        if (table)
            state.builder.renameTable(*table, {name.name, name.schema.empty() ? table->name.schema : name.schema});
    }
}

/// Emptying or updating a table matters only once the script has put rows into it.
void changeRows(State& state, Cursor& cursor, const Cursor& whole) {
    while (cursor.acceptAny({"from", "table", "only"})) {
    }
    const DraftTable* table = state.find(cursor.tableName());
    if (table && state.about(*table).hasRows)
        state.noteOnce(whole, fmt::format("{} is not applied to the rows of {}", whole.summary(1), table->name.name));
}

/// Statements about sessions, rights and storage, which say nothing of a schema or its rows.
bool isHousekeeping(const State& state, Cursor cursor) {
    if (state.in(Dialect::Oracle) && cursor.acceptAny({"begin", "declare"}))
        return false;
    return cursor.acceptAny({"alter",       "grant",        "revoke",
                             "deny",        "begin",        "commit",
                             "end",         "start",        "lock",
                             "unlock",      "pragma",       "analyze",
                             "vacuum",      "flush",        "show",
                             "print",       "if",           "else",
                             "declare",     "dbcc",         "raiserror",
                             "refresh",     "reindex",      "cluster",
                             "reset",       "savepoint",    "release",
                             "optimize",    "checkpoint",   "security",
                             "purge",       "while",        "update statistics",
                             "on conflict", "on duplicate", "returning",
                             "as",          "use"}) ||
           (cursor.accept("select") && !cursor.has("into"));
}

void dispatch(State& state, Cursor& cursor) {
    const Cursor whole = cursor;
    if (cursor.accept("create"))
        create(state, cursor, whole);
    else if (cursor.acceptAny({"alter table", "alter foreign table", "alter ignore table", "alter online table"}))
        alterTable(state, cursor);
    else if (cursor.acceptAny({"set", "alter session set"}))
        setOption(state, cursor);
    else if (cursor.accept("drop"))
        drop(state, cursor);
    else if (cursor.accept("comment on"))
        commentOn(state, cursor);
    else if (cursor.acceptAny({"exec", "execute", "do", "call", "prepare"}) ||
             (state.in(Dialect::Oracle) && cursor.acceptAny({"begin", "declare"})))
        execute(state, cursor, whole);
    else if (cursor.accept("rename"))
        renameTables(state, cursor);
    else if (!state.in(Dialect::SqlServer) && cursor.accept("use"))
        state.currentSchema = cursor.name();
    else if (cursor.accept("alter type") && cursor.has("add value"))
        addLabel(state, cursor);
    else if (cursor = whole; isHousekeeping(state, cursor))
        return;
    else if (cursor.acceptAny({"update", "delete", "truncate"}))
        changeRows(state, cursor, whole);
    else if (cursor.acceptAny({"bulk insert", "load", "copy"}))
        state.noteOnce(whole, "Rows in other files are not read. Import them as a folder of CSV files");
    else if (cursor.acceptAny({"insert", "replace", "merge"}))
        state.note(whole, "These rows are left out: only INSERT with VALUES is read");
    else if (cursor.accept('(') || cursor.accept(", ("))
        state.note(whole, "This row is cut short, and is left out");
    else
        state.note(whole, fmt::format("A statement that starts with \"{}\" is not understood", whole.summary(2)));
}

} // namespace

void runStatement(State& state, Cursor statement) {
    state.attempt(statement, "A statement", [&](Cursor& cursor) { dispatch(state, cursor); });
}

} // namespace rowsmith::script
