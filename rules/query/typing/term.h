#pragma once

#include "rules/query/bound_statement.h"

#include <optional>
#include <string>
#include <string_view>

namespace rowsmith::query {

/// The base column whose very values a term has.
struct Origin {
    ColumnRef column;
    bool nullExtended = false; ///< It may be NULL where no row is behind it, as after an outer join.
    /// The uses from `sealedFrom` up to `sealedTo` lie behind a LIMIT or a window, where every row counts: what is
    /// learnt of this term must not cut them down.
    int sealedFrom = 0;
    int sealedTo = 0;
};

/// An expression in SQLite's words, with what is known of its values. They have the forms of model/value.h, except
/// that a decimal's text shows the scale that the source would give it.
struct Term {
    enum class Form {
        Typed,
        Open,     ///< NULL, a string or a parameter, whose place has yet to give it a type.
        Dynamic,  ///< Only the values can tell. Never an exact decimal.
        Interval, ///< Text such as "1 mon 2 days 03:00:00".
    };
    enum class CollationRank { Default, Column, Explicit };

    std::string sql; ///< It needs no brackets as an operand.
    Form form = Form::Typed;
    Type type;
    Collation collation;
    CollationRank collationRank = CollationRank::Default;
    std::optional<Value> constant;
    std::optional<int> parameter;
    std::optional<Origin> origin;
    bool fixed = false;           ///< Known before any row is read.
    bool unrounded = false;       ///< A MySQL quotient, which keeps digits beyond its scale while arithmetic goes on.
    bool oracleTimestamp = false; ///< Not a DATE, so a difference is an interval and not a number of days.
    bool isSum = false;           ///< `sql` is a + b or a - b in brackets.
    std::optional<std::pair<Origin, std::string>> recased; ///< See caseOf.
    bool startsWithWildcard = false;                       ///< A concatenation that starts with '%'.
    std::optional<int> keyword;                            ///< The parameter that follows the '%'.
    size_t offset = 0;
    std::string_view written;

    bool is(TypeKind kind) const { return form == Form::Typed && type.kind == kind; }
    bool isInteger() const { return form == Form::Typed && (type.isInteger() || type.kind == TypeKind::Boolean); }
    bool isExact() const { return isInteger() || is(TypeKind::Decimal); }
    bool isNumber() const { return isExact() || is(TypeKind::Double); }
    bool isTemporal() const { return form == Form::Typed && type.isTemporal(); }
    bool isText() const { return is(TypeKind::Text) || is(TypeKind::Json); }
    bool isOpen() const { return form == Form::Open; }
    bool isInterval() const { return form == Form::Interval; }
    bool isNull() const { return constant && rowsmith::isNull(*constant); }
    const std::string* constantText() const { return constant ? std::get_if<std::string>(&*constant) : nullptr; }
    const int64_t* constantInteger() const { return constant ? std::get_if<int64_t>(&*constant) : nullptr; }
    /// The column that it is in lower or upper case. A copy with other SQL, as a subquery's result is, does not count.
    std::optional<Origin> caseOf() const {
        return recased && recased->second == sql ? std::optional(recased->first) : std::nullopt;
    }
    /// The digits after the point of an exact number, or -1 where they vary.
    int scale() const { return is(TypeKind::Decimal) ? type.scale : 0; }

    /// A new value computed from this one, which keeps its place, its collation and whether it is fixed.
    Term derived(std::string newSql, Type newType, Form newForm = Form::Typed) const;

    /// Its type in a message.
    std::string typeWords() const;
};

Term typed(std::string sql, TypeKind kind);
Term constantTerm(Value value, Type type);
Type decimalType(int scale, int precision = 0);

/// Whether texts are compared only for equality, or for order too.
enum class Comparing { Equality, Order };

/// " COLLATE name" as the term's values need it, or nothing.
std::string collateClause(const Term& term, Comparing comparing);

inline std::string collated(const Term& term, Comparing comparing) {
    return term.sql + collateClause(term, comparing);
}

/// Throws Refusal at the term's place.
[[noreturn]] void refuse(const Term& term, const std::string& cause);

} // namespace rowsmith::query
