#pragma once

#include "rules/query/typing/term.h"

#include <optional>
#include <vector>

namespace rowsmith::query {

/// What follows about base columns from a condition being true.
struct Condition {
    enum class Kind {
        Other,
        All,
        Any,
        Test,     ///< `column` compared with `operands`.
        Join,     ///< `column` equals `other`.
        Found,    ///< The subquery of `region` has a row, for which all the `parts` hold.
        NotFound, ///< It has none.
    };

    Kind kind = Kind::Other;
    std::vector<Condition> parts;
    Origin column;
    Origin other;
    Comparison comparison = Comparison::Equal;
    std::vector<Operand> operands;
    bool exact = true;          ///< False if the test passes more rows than the condition.
    bool twoValued = false;     ///< It is never NULL.
    std::optional<int> region;  ///< Unset for a subquery that gives a row even if its tables have none.
    std::optional<int> inward;  ///< The subquery's region in any case.
    std::vector<Origin> strict; ///< With a NULL in any of these, it is neither true nor false.
    RowShare selectivity{0.5};
};

/// A condition in SQL, and what follows from it.
struct Truth {
    Term term;
    Condition condition;
};

Operand operandOf(const Term& term);

Truth negation(Truth truth);
/// AND for Kind::All, OR for Kind::Any.
Truth junction(Condition::Kind kind, std::vector<Truth> parts);

} // namespace rowsmith::query
