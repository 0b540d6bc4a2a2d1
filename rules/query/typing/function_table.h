#pragma once

#include "rules/query/typing/operators.h"

#include <optional>
#include <span>
#include <string_view>

namespace rowsmith::query {

/// A function that only needs its arguments converted and put into a piece of SQL.
///
/// Types are letters: t text, i integer, f double, n exact decimal, b boolean, s date or time, d date, m timestamp,
/// v interval, u uuid, j JSON, x bytes, and a for any value as SQLite would hold it.
struct Signature {
    std::string_view names;     ///< With spaces between them.
    std::string_view arguments; ///< A * at the end repeats the type before it any number of times.
    char result;
    /// $1 to $9 are the arguments, $* is all of them, $0 is the name and $c names the texts' collation.
    std::string_view sql;
    std::optional<Dialect> only; ///< Where the name means something else than in the entries after it.
};

std::span<const Signature> signatures();

/// A function whose translation depends on its arguments' types.
struct SpecialFunction {
    std::string_view names;
    Term (*translate)(Typing&, FunctionCall&);
};

std::span<const SpecialFunction> specialFunctions();

} // namespace rowsmith::query
