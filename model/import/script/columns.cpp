#include "model/import/script/statements.h"
#include "model/import/source_types.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace rowsmith::script {
namespace {

using sql::Token;
using sql::TokenKind;

/// The words that start an option, and so end a type or a default.
bool startsOption(const Token& token) {
    return token.kind == TokenKind::Word &&
           token.isOneOf({"not",     "null",       "default", "primary",    "unique",         "references",
                          "check",   "constraint", "collate", "generated",  "auto_increment", "autoincrement",
                          "comment", "as",         "on",      "identity",   "foreign",        "enable",
                          "disable", "invisible",  "visible", "rowguidcol", "persisted",      "index",
                          "key",     "sparse",     "encrypt", "charset",    "storage",        "masked"});
}

bool continuesType(const Cursor& cursor) {
    if (cursor.peek(1).is("set") || (cursor.peek().is("with") && !cursor.peek(1).isOneOf({"time", "local"})) ||
        (cursor.peek().is("without") && !cursor.peek(1).is("time")))
        return false;
    return cursor.peek().isOneOf({"varying", "precision", "unsigned", "signed",    "zerofill", "with",
                                  "without", "local",     "time",     "zone",      "array",    "raw",
                                  "char",    "character", "varchar",  "varbinary", "year",     "month",
                                  "day",     "hour",      "minute",   "second",    "to"});
}

void skipExpression(Cursor& cursor) {
    int cases = 0;
    bool operandDue = true;
    while (!cursor.atEnd()) {
        const Token& token = cursor.peek();
        if (!operandDue && cases == 0 &&
            (startsOption(token) || token.is("for") || (token.is("with") && cursor.peek(1).is("values"))))
            return;
        cases += token.is("case") ? 1 : token.is("end") ? -1 : 0;
        operandDue = token.kind == TokenKind::Symbol && !token.is('(') && !token.is('[');
        if (!cursor.accept("next value for"))
            cursor.skip();
    }
}

void setType(State& state, const DraftTable& table, Column& column, const Cursor& type) {
    const std::string text = type.text();
    const bool array = type.has("[") || type.has("array");
    Cursor named = type;
    const auto user = state.userTypes.empty() || array ? state.userTypes.end()
                                                       : state.userTypes.find(asciiLower(named.path().back()));
    // A built-in type wins over one of the same name, unless a schema is given.
    const bool known = user != state.userTypes.end() &&
                       (type.peek(1).is('.') || !sourceType(text, state.dialect()) || state.in(Dialect::PostgreSql));
    const Column typed = known ? user->second : sourceColumn("", text, state.dialect());
    column.type = typed.type;
    column.collation = typed.collation;
    column.sourceType = text;
    column.generated |= typed.generated;
    column.nullable &= typed.nullable;
    if (column.defaultSql.empty())
        column.defaultSql = typed.defaultSql;
    const std::string& own = state.about(table).collation;
    if (const std::string& collation = own.empty() ? state.collation : own; !known && !collation.empty())
        setCollation(column, collation, state.dialect());
    if (!known && column.type == Type{} && !state.in(Dialect::Sqlite) && !sourceType(text, state.dialect()))
        state.noteOnce(type, fmt::format("The type {} is not known, so its columns are text",
                                         type.peek(1).is('.') ? text : type.summary(1)));
}

/// SQL Server and Oracle leave a computed column's type unsaid. Arithmetic on numbers is a number; the rest is text.
void inferComputedType(DraftTable& table, Column& column, const Cursor& expression) {
    bool numbers = false;
    for (const Token& token : expression.rest()) {
        const Column* used = token.isName() ? table.findColumn(token.value()) : nullptr;
        if (token.kind == TokenKind::String || (used && !used->type.isNumber()))
            return;
        numbers |= used != nullptr;
    }
    if (numbers)
        column.type = {TypeKind::Decimal};
}

void readIdentity(TableState& table, Column& column, Cursor& cursor) {
    column.generated = true;
    column.nullable = false;
    Cursor options = cursor.peek().is('(') ? cursor.group() : Cursor();
    if (const auto seed = options.integer()) {
        table.firstId = *seed;
        options.accept(',');
        table.idStep = options.integer().value_or(1);
    }
    // Oracle writes the sequence's options without parentheses.
    for (Cursor* words : {&options, &cursor}) {
        while (!words->atEnd() && !startsOption(words->peek())) {
            if (words->acceptAny({"start with", "start"}))
                table.firstId = words->integer().value_or(1);
            else if (words->acceptAny({"increment by", "increment"}))
                table.idStep = words->integer().value_or(1);
            else
                words->skip();
        }
    }
}

void readGenerated(State& state, DraftTable& table, Column& column, Cursor& cursor) {
    if (cursor.accept("identity"))
        return readIdentity(state.about(table), column, cursor);
    if (cursor.acceptAny({"row start", "row end"}))
        return;
    const Cursor start = cursor;
    if (state.in(Dialect::SqlServer))
        skipExpression(cursor);
    else
        cursor.group();
    column.computedSql = cursor.textSince(start);
    if (column.sourceType.empty() && !state.in(Dialect::Sqlite))
        inferComputedType(table, column, Cursor(start.rest().first(start.rest().size() - cursor.rest().size())));
}

bool readColumnOption(State& state, DraftTable& table, Column& column, Cursor& cursor) {
    if (cursor.accept("not null")) {
        column.nullable = false;
    } else if (cursor.accept("null")) {
        column.nullable = true;
    } else if (cursor.acceptAny({"default on null", "default"})) {
        readDefault(column, cursor);
    } else if (cursor.acceptAny({"auto_increment", "autoincrement", "serial default value"})) {
        column.generated = true;
    } else if (cursor.accept("comment")) {
        column.comment = cursor.take().value();
    } else if (cursor.accept("collate")) {
        setCollation(column, cursor.path().back(), state.dialect());
    } else if (cursor.acceptAny({"character set", "char set", "charset"})) {
        setCollation(column, mySqlCollationOf(cursor.name(), state.mySql8), state.dialect());
    } else if (cursor.accept("binary")) {
        setCollation(column, "utf8mb4_bin", state.dialect());
    } else if (cursor.accept("identity")) {
        readIdentity(state.about(table), column, cursor);
    } else if (cursor.acceptAny(
                   {"generated always as", "generated by default as", "generated by default on null as", "as"})) {
        readGenerated(state, table, column, cursor);
    } else if (cursor.accept("on update")) {
        skipExpression(cursor);
    } else if (cursor.acceptAny(
                   {"storage", "compression", "column_format", "srid", "after", "masked with", "encrypted with"})) {
        cursor.skip();
    } else if (cursor.accept("encrypt")) {
        cursor.skipTo({"not", "null", "constraint", "primary", "unique", "references", "check"});
    } else {
        return cursor.acceptAny({"stored", "virtual", "persisted", "persistent", "rowguidcol", "sparse", "filestream",
                                 "hidden", "first", "sort", "ascii", "unicode", "compressed", "with system versioning",
                                 "without system versioning", "column_set for all_sparse_columns"});
    }
    return true;
}

} // namespace

void readType(State& state, DraftTable& table, Column& column, Cursor& cursor) {
    if (cursor.atEnd() || startsOption(cursor.peek()))
        return;
    const Cursor start = cursor;
    cursor.path();
    while (cursor.peek().is('(') || cursor.peek().is('[') ||
           (cursor.peek().kind == TokenKind::Word &&
            (state.in(Dialect::Sqlite) ? !startsOption(cursor.peek()) : continuesType(cursor))))
        cursor.skip();
    setType(state, table, column, Cursor(start.rest().first(start.rest().size() - cursor.rest().size())));
}

void readDefault(Column& column, Cursor& cursor) {
    const Cursor start = cursor;
    skipExpression(cursor);
    column.defaultSql = start.peek().is("null") ? "" : cursor.textSince(start);
    const auto tokens = start.rest().first(start.rest().size() - cursor.rest().size());
    column.generated |= column.type.isNumber() && std::ranges::any_of(tokens, [](const Token& token) {
                            return token.is("next") || (token.isName() && sameName(token.value(), "nextval"));
                        });
}

void readOptions(State& state, DraftTable& table, Column* column, Cursor& cursor) {
    bool noted = false;
    while (!cursor.atEnd()) {
        if ((column && readColumnOption(state, table, *column, cursor)) ||
            readConstraint(state, table, column ? column->name : "", cursor) || skipConstraintOption(cursor))
            continue;
        if (!std::exchange(noted, true)) {
            const std::string subject =
                column ? table.name.name + "." + column->name : "a constraint of " + table.name.name;
            state.note(cursor,
                       fmt::format("\"{}\" in {} is not understood. Is a comma missing?", cursor.summary(2), subject));
        }
        cursor.skip();
    }
}

void readTableElement(State& state, DraftTable& table, Cursor& cursor) {
    if (startsConstraint(state, cursor))
        return readOptions(state, table, nullptr, cursor);
    const std::string name = cursor.name();
    // A column that the table has inherited is defined again.
    const auto inherited = std::ranges::find(table.columns, name, &Column::name);
    if (table.columns.size() > mostColumns)
        throw InputError(table.name.name, fmt::format("it has more than {} columns, which is the limit", mostColumns));
    Column& column = inherited != table.columns.end() ? *inherited : table.columns.emplace_back(Column{.name = name});
    if (!cursor.accept("with options"))
        readType(state, table, column, cursor);
    readOptions(state, table, &column, cursor);
}

} // namespace rowsmith::script
