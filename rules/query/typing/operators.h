#pragma once

#include "rules/query/hooks.h"
#include "rules/query/typing/typing.h"

#include <string>
#include <string_view>
#include <vector>

// Operators, casts and functions on terms, in each dialect's way. All throw Refusal for what cannot be run.

namespace rowsmith::query {

/// Arithmetic on numbers and times, concatenation, and the bit, pattern and JSON operators.
Term binaryOperation(Typing& typing, std::string_view name, Term left, Term right);
Term unaryOperation(Typing& typing, std::string_view name, Term term);

/// + - * / % and div on numbers alone.
Term arithmetic(Typing& typing, std::string_view name, Term left, Term right);
/// The same where a time or an interval takes part.
Term timeArithmetic(Typing& typing, std::string_view name, Term left, Term right);

/// `count` of a unit such as "day".
Term intervalOf(Typing& typing, Term count, const Term& unit);
Term concatenation(Typing& typing, std::vector<Term> parts, bool skipsNulls);

/// A decimal with `digits` after the point.
Term rounded(const Term& decimal, int digits, Rounding rounding = Rounding::HalfAway);
/// Ends a run of MySQL arithmetic.
Term settled(Term term);

/// `typeText` is such as "numeric(10,2)".
Term cast(Typing& typing, Term term, const std::string& typeText);

struct FunctionCall {
    std::string name;
    std::vector<Term> arguments;
    size_t offset = 0;

    /// Refuses any other number of arguments.
    void expect(size_t least, size_t most) const;
};

/// Any function that is neither an aggregate nor a window function.
Term callFunction(Typing& typing, FunctionCall call);
/// Whether that argument is a bare word such as DAY, and no column.
bool takesUnit(std::string_view function, size_t argument, size_t argumentCount);
/// Whether it gives another value at each call.
bool isVolatile(std::string_view function);

struct Aggregation {
    bool distinct = false;
    std::string order;  ///< Further arguments of rs_join: for each key, its value and how it sorts.
    std::string suffix; ///< FILTER and OVER.
};

bool isAggregate(std::string_view function, size_t argumentCount);
bool isWindowFunction(std::string_view function);
/// An aggregate or a window function. COUNT(*) has no arguments.
Term callAggregate(Typing& typing, FunctionCall call, const Aggregation& how);

} // namespace rowsmith::query
