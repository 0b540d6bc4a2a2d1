#include "rules/query/typing/term.h"

#include "rules/query/hooks.h"
#include "rules/query/syntax/tree.h"

namespace rowsmith::query {

Term Term::derived(std::string newSql, Type newType, Form newForm) const {
    return {.sql = std::move(newSql),
            .form = newForm,
            .type = std::move(newType),
            .collation = collation,
            .collationRank = collationRank,
            .fixed = fixed,
            .offset = offset,
            .written = written};
}

std::string Term::typeWords() const {
    if (form == Form::Typed)
        return std::string(nameOf(type.kind));
    return isInterval() ? "interval" : "text";
}

Term typed(std::string sql, TypeKind kind) {
    return {.sql = std::move(sql), .type = {kind}};
}

Term constantTerm(Value value, Type type) {
    return {.sql = sqlLiteral(value), .type = std::move(type), .constant = std::move(value), .fixed = true};
}

Type decimalType(int scale, int precision) {
    return {.kind = TypeKind::Decimal, .precision = precision, .scale = scale};
}

std::string collateClause(const Term& term, Comparing comparing) {
    Ordering ordering{.collation = term.collation};
    ordering.collation.linguistic &= comparing == Comparing::Order;
    if (term.isInterval()) {
        ordering.kind = Ordering::Kind::Interval;
    } else if (term.is(TypeKind::Decimal)) {
        ordering.kind = Ordering::Kind::Decimal;
    } else if (term.isNumber()) {
        return "";
    } else if (comparing == Comparing::Order && !term.type.labels.empty()) {
        ordering = {.kind = Ordering::Kind::Labels, .labels = term.type.labels};
    } else if ((term.form == Term::Form::Typed && !term.is(TypeKind::Text)) ||
               (!ordering.collation.folds() && !ordering.collation.linguistic)) {
        // Said outright, because SQLite would otherwise take a COLLATE from anywhere inside the term.
        return " COLLATE BINARY";
    }
    return " COLLATE " + ordering.name();
}

void refuse(const Term& term, const std::string& cause) {
    throw Refusal{term.offset, cause};
}

} // namespace rowsmith::query
