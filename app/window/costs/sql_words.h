#pragma once

#include "model/schema.h"

#include <string>
#include <string_view>
#include <vector>

// What the SQL editor knows of words. Offsets are in bytes.
namespace rowsmith::ui {

bool isSqlKeyword(std::string_view word);

/// The name as a statement must write it: quoted only where it has to be.
std::string spelledName(const std::string& name, Dialect dialect);

struct Completion {
    enum class Kind { Column, Table, Keyword };

    Kind kind = Kind::Keyword;
    std::string text;
    std::string detail;
};

struct Completions {
    size_t start = 0; ///< A choice replaces the text from here to the cursor.
    std::vector<Completion> choices;
};

/// Tables after FROM or JOIN, one table's columns after its alias and a dot, and otherwise the columns of the tables
/// that the statement names, then keywords. Nothing inside a string, a comment or a parameter.
Completions completeSql(const Schema& schema, std::string_view sql, size_t cursor);

} // namespace rowsmith::ui
