#pragma once

#include "rules/query/binding/condition.h"
#include "rules/query/typing/typing.h"

#include <map>
#include <optional>
#include <string>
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
    Truth isNull(const Term& term) const;
    Truth like(Term text, Term pattern, std::optional<Term> escape, bool caseBlind);
    /// Any other value where a condition is needed.
    Truth truthOf(Term term);

    /// Gives two terms one type, and says what follows from their comparison.
    Condition relate(std::string_view name, Term& left, Term& right);

    const Column& columnOf(const Origin& origin) const;

    /// SQLite indexes a plain join by itself, but not a correlated subquery, a full join or a converted column.
    /// While this is set, equalities on the uses from this one on ask for an index.
    std::optional<int> indexedFrom;
    void describeIndexes(std::vector<TableUse>& uses) const;

private:
    bool comparesAsColumn(const Term& term, bool ordered) const;
    bool testable(const Term& column, const Term& operand, bool ordered) const;
    bool neverNull(const Term& term) const;
    void noteLookup(const Term& key, const Term& sought);
    Condition sqliteTimeTest(Comparison comparison, const Term& column, const Term& operand) const;
    Condition prefixTest(const Term& text, const Term& pattern, const Term& escape, const Collation& folding) const;
    Condition withKeywords(Condition prefix, const std::optional<Origin>& column, const Term& pattern,
                           const Term& escape) const;

    Typing& typing_;
    const Schema& schema_;
    const std::vector<TableUse>& uses_;
    std::map<std::pair<int, int>, std::map<int, std::string>> lookups_; ///< By the use searched and the use that asks.
};

} // namespace rowsmith::query
