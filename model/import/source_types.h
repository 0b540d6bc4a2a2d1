#pragma once

#include "model/schema.h"

#include <optional>
#include <string>
#include <string_view>

// A source's types and collations as ours. docs/importing.md has the table.

namespace rowsmith {

/// Reads text such as "int(10) unsigned", "timestamp(3) with time zone" or "enum('a','b')". Generic also takes the
/// loose names of diagrams, such as "String", "Long" and "DateTime". Gives nothing for a name that it does not know.
std::optional<Type> sourceType(std::string_view text, Dialect dialect);

/// A column with its type, the dialect's default collation, and what the type implies: "serial" is generated.
/// An unknown type is Text.
Column sourceColumn(std::string name, std::string_view typeText, Dialect dialect);

/// What a collation's name means. An empty name gives the dialect's default.
Collation sourceCollation(std::string_view name, Dialect dialect);

/// Gives a Text column this collation, and keeps what its type implies, such as the padding of CHAR.
void setCollation(Column& column, std::string_view name, Dialect dialect);

/// The collation that MySQL uses where only a character set is named.
std::string mySqlCollationOf(std::string_view characterSet, bool mySql8);

} // namespace rowsmith
