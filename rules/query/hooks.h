#pragma once

#include "model/value.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What the binder's SQL and the evaluator's SQLite hooks must agree on. The functions that the SQL calls start with
// rs_ and are described where engine/sql defines them.

namespace rowsmith::query {

/// How rs_round and rs_divide drop digits.
enum class Rounding { HalfAway, TowardZero, Down, Up };

/// What a collation's name in the binder's SQL stands for.
struct Ordering {
    enum class Kind { Text, Labels, Decimal, Interval };

    Kind kind = Kind::Text;
    Collation collation;
    std::vector<std::string> labels;

    std::string name() const;
    static std::optional<Ordering> named(std::string_view name);
};

/// A LIKE pattern's characters before its first wildcard, and what follows them.
struct PatternStart {
    std::string start;
    std::string_view rest;
};

/// `escape` is one character or none. With `brackets`, [ is a wildcard too, as in SQL Server.
PatternStart patternStart(std::string_view pattern, std::string_view escape, bool brackets);

/// The value as SQLite's parser reads it back.
std::string sqlLiteral(const Value& value);

/// Reads a time as people write it in SQL. For a Date, a time of day gives a Timestamp's form, which sorts rightly
/// among dates.
std::optional<std::string> readTime(std::string_view text, TypeKind kind);

/// The number that a text starts with, or "0": what MySQL takes where it needs a number.
std::string leadingNumber(std::string_view text);

} // namespace rowsmith::query
