#include "model/import/script/statements.h"
#include "model/import/text.h"

#include <fmt/core.h>

namespace rowsmith::script {
namespace {

/// The name that Qt knows for one of MySQL's or PostgreSQL's encodings. Empty for UTF-8 and for raw bytes.
std::string encodingNamed(const std::string& name, Dialect dialect) {
    if (name.starts_with("utf") || name == "unicode" || name == "binary" || name == "sql_ascii" || name == "default")
        return "";
    if (name == "latin1" && dialect == Dialect::MySql)
        return "windows-1252";
    return name.starts_with("win") && !name.starts_with("windows") ? "windows-" + name.substr(3) : name;
}

void setOne(State& state, Cursor& cursor) {
    cursor.acceptAny({"session", "local", "@@session ."});
    const sql::Token& option = cursor.take();
    if (!cursor.accept('='))
        cursor.accept("to");
    const bool constant = cursor.peek().isName() || cursor.peek().kind == sql::TokenKind::String;
    const std::string value = asciiLower(cursor.peek().value());
    const auto has = [&](std::string_view part) { return value.find(part) != std::string::npos; };
    if (option.isOneOf({"sql_mode", "@@sql_mode"}) && state.in(Dialect::MySql)) {
        // Dumps put an earlier mode back from a variable. Zero stays an id, as it was for the rows so far.
        state.rules.backslashes = !has("no_backslash_escapes");
        state.rules.doubleQuotedStrings = !has("ansi");
        state.zeroIsAnId |= has("no_auto_value_on_zero");
    } else if (!constant) {
        return;
    } else if (option.isOneOf({"search_path", "current_schema", "schema"})) {
        state.currentSchema =
            has("$user") || has(",") || value == "pg_catalog" || value == "default" ? "" : cursor.name();
    } else if (option.is("standard_conforming_strings")) {
        state.rules.backslashes = value == "off";
    } else if (option.isOneOf({"names", "client_encoding"})) {
        state.encoding = encodingNamed(value, state.dialect());
    } else if (option.isOneOf({"dateformat", "datestyle"})) {
        state.dateOrder = has("dmy") ? DateOrder::DayFirst : DateOrder::MonthFirst;
    }
}

} // namespace

void setOption(State& state, Cursor& cursor) {
    for (Cursor item : cursor.items())
        setOne(state, item);
}

void runCommand(State& state, const Cursor& command) {
    const std::string_view line = command.peek().text;
    const std::string word = asciiLower(line.substr(0, line.find_first_of(" \t\r")));
    const std::set<std::string_view> includes{
        "\\i", "\\ir", "\\include", "\\include_relative", "\\copy", "source", "start", ":r", ".read", ".import"};
    if (includes.contains(word) || word.starts_with('@') || (word == "\\." && state.in(Dialect::MySql)))
        state.note(command,
                   fmt::format("\"{}\" refers to another file, which is not read", word.starts_with('@') ? "@" : word));
}

} // namespace rowsmith::script
