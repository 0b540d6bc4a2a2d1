#pragma once

#include "rules/query/binding/condition.h"
#include "rules/query/typing/typing.h"

#include <string_view>
#include <vector>

namespace rowsmith::query {

/// Builds comparisons, and says what they tell about base columns only where the planner's way of comparing, by
/// fitValue and compareValues, agrees with the SQL's.
class Comparisons {
public:
    /// `uses` may grow while this lives.
    Comparisons(Typing& typing, const Schema& schema, const std::vector<TableUse>& uses);

    /// `name` is one of = <> < <= > >=, or "is".
    Truth compare(std::string_view name, Term left, Term right);
    /// The same for rows of one length.
    Truth compareRows(std::string_view name, const std::vector<Term>& left, const std::vector<Term>& right);
    Truth inList(Term subject, std::vector<Term> values);
    Truth isNull(Term term) const;
    Truth like(Term text, Term pattern, std::optional<Term> escape, bool caseBlind);
    /// Any other value where a condition is needed.
    Truth truthOf(Term term);

    /// Gives two terms one type, and says what follows from their comparison.
    Condition relate(std::string_view name, Term& left, Term& right);

    const Column& columnOf(const Origin& origin) const;

private:
    bool comparesAsColumn(const Term& term, bool ordered) const;
    bool testable(const Term& column, const Term& operand, bool ordered) const;
    bool neverNull(const Term& term) const;
    Condition sqliteTimeTest(Comparison comparison, const Term& column, const Term& operand) const;
    Condition prefixTest(const Term& text, const Term& pattern, const Term& escape, const Collation& folding) const;

    Typing& typing_;
    const Schema& schema_;
    const std::vector<TableUse>& uses_;
};

} // namespace rowsmith::query
