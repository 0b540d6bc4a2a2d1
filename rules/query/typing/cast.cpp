#include "model/import/source_types.h"
#include "rules/query/typing/operators.h"

#include <fmt/core.h>

namespace rowsmith::query {
namespace {

using enum TypeKind;

/// SQLite's CAST only picks an affinity from the type's name.
Term sqliteCast(Typing& typing, Term term, const std::string& typeText) {
    const TypeKind kind = sourceType(typeText, Dialect::Sqlite).value_or(Type{Decimal}).kind;
    const std::string_view affinity = kind == BigInt   ? "INTEGER"
                                      : kind == Double ? "REAL"
                                      : kind == Text   ? "TEXT"
                                      : kind == Binary ? "BLOB"
                                                       : "NUMERIC";
    term = typing.native(std::move(term));
    return term.derived(fmt::format("CAST({} AS {})", term.sql, affinity), {kind},
                        affinity == "NUMERIC" ? Term::Form::Dynamic : Term::Form::Typed);
}

Term sized(Term term, const Type& type) {
    if (type.kind == Decimal && type.scale >= 0) {
        term = rounded(term, type.scale);
        term.type = type;
    } else if (type.length > 0) {
        term = term.derived(fmt::format("substr({}, 1, {})", term.sql, type.length), {type.kind});
    }
    return term;
}

} // namespace

Term cast(Typing& typing, Term term, const std::string& typeText) {
    if (typeText.starts_with("interval"))
        return typing.asInterval(std::move(term));
    if (typing.in(Dialect::Sqlite) && !term.isOpen())
        return sqliteCast(typing, std::move(term), typeText);
    const bool whole = typeText == "signed" || typeText == "unsigned";
    std::optional<Type> type = whole ? Type{BigInt} : sourceType(typeText, typing.dialect());
    // A type of the schema's own, such as an enum or a domain, adds nothing to a literal or a parameter.
    if (!type && term.isOpen())
        return term;
    if (!type)
        refuse(term, fmt::format("A CAST to {} cannot be run.", typeText));
    term = typing.refreshed(std::move(term));
    if (typing.in(Dialect::Sqlite) && !type->isTemporal())
        return sqliteCast(typing, term.parameter ? typing.as(term, type->kind) : term, typeText);
    if (term.constantText() && type->isNumber() && !term.isNumber())
        term = typing.asNumber(std::move(term));
    if (type->kind == Boolean && term.isNumber() && !term.is(Boolean))
        return term.derived(fmt::format("({} <> 0)", typing.native(term).sql), {Boolean});
    if (type->kind == Binary && !term.is(Binary) && !term.isOpen())
        term = typing.as(std::move(term), Text);
    const bool cutsTime = type->kind == Date && term.isOpen();
    term = typing.convert(std::move(term), {.type = {.kind = type->kind, .zoned = type->zoned}});
    if (cutsTime && term.constantText())
        term = constantTerm(term.constantText()->substr(0, 10), {Date});
    else if (cutsTime && !term.isNull())
        term.sql = castSql(term.sql, Date);
    if (term.isInteger() && type->isInteger() && type->kind < term.type.kind && !term.constant)
        term = term.derived(castSql(term.sql, type->kind), {type->kind});
    term.type.kind = type->kind;
    term.type.zoned = type->zoned;
    term.type.labels.clear();
    term.oracleTimestamp = typeText.starts_with("timestamp");
    if (type->kind == Text && typing.in(Dialect::PostgreSql) && term.collation.padSpace &&
        !typeText.starts_with("bpchar")) {
        term = term.derived("rtrim(" + term.sql + ")", {Text});
        term.collation.padSpace = false;
    }
    return sized(std::move(term), *type);
}

} // namespace rowsmith::query
