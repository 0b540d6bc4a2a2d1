#pragma once

#include "rules/query/typing/term.h"

#include <span>
#include <string>
#include <vector>

namespace rowsmith::query {

/// Brings terms to the types that their places need, as the dialect does, and so learns the parameters' types.
/// Every method throws Refusal for what does not fit.
class Typing {
public:
    /// Whether terms are to be compared, or to be the values of one column, as in CASE and UNION.
    enum class Purpose { Comparison, Result };

    Typing(Dialect dialect, const std::vector<std::string>& parameterNames);

    Dialect dialect() const { return dialect_; }
    bool in(Dialect dialect) const { return dialect_ == dialect; }
    bool likePostgreSql() const { return in(Dialect::PostgreSql) || in(Dialect::Generic); }
    /// Whether NULL sorts before every value.
    bool nullsLow() const { return !in(Dialect::PostgreSql) && !in(Dialect::Oracle); }

    Term null() const;
    Term string(const std::string& text) const;
    Term number(const std::string& text, size_t offset) const;
    Term parameter(int index) const;

    /// Gives the terms one type and one collation. The result has them too, and no SQL.
    Term unify(std::span<Term> terms, Purpose purpose);
    /// The term in the type of `model`, which is not Open.
    Term convert(Term term, const Term& model);
    Term as(Term term, TypeKind kind) { return convert(std::move(term), typed("", kind)); }
    Term asInterval(Term term) { return convert(std::move(term), {.form = Term::Form::Interval}); }
    /// An integer, a decimal, a double or a Dynamic term. An Open parameter takes the type of `beside`.
    Term asNumber(Term term, const Term& beside = {});
    /// A date, a time or a timestamp.
    Term asTemporal(Term term);
    /// As SQLite would hold it, for SQLite's own operators and functions.
    Term native(Term term);
    /// Gives an Open term the type that its parameter has been given elsewhere, or else Text.
    Term closed(Term term);
    /// The term, typed if it is a parameter that has been given a type since.
    Term refreshed(Term term) const;
    /// Where Oracle would turn an empty result into NULL.
    Term nonEmpty(Term term) const;

    /// Says what a parameter is for, unless an earlier place has.
    void describe(const Term& term, Parameter::Role role, std::optional<ColumnRef> column = {});
    std::vector<Parameter> takeParameters() { return std::move(parameters_); }

private:
    Term common(const Term& one, const Term& other, Purpose purpose) const;
    Term commonNumber(const Term& one, const Term& other, Purpose purpose) const;
    Term modelOf(std::span<const Term> terms, Purpose purpose) const;
    Term readLiteral(Term term, const Term& model) const;
    Term convertTyped(Term term, const Term& model);
    Term asText(Term term);

    Dialect dialect_;
    Collation defaultCollation_;
    std::vector<Parameter> parameters_;
    std::vector<Term::Form> parameterForms_;
};

/// A call of rs_cast, which converts as the source's CAST does.
std::string castSql(const std::string& sql, TypeKind kind);

} // namespace rowsmith::query
