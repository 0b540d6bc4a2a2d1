#include "rules/query/binding/binder.h"

#include <fmt/core.h>

namespace rowsmith::query {
namespace {

Condition found(const Query& query) {
    return {.kind = Condition::Kind::Found,
            .region = query.singleRow ? std::nullopt : std::optional(query.region),
            .inward = query.region};
}

void expectWidth(const Expr& expr, const Query& query, size_t width) {
    if (query.outputs.size() != width)
        throw Refusal{expr.select->offset, fmt::format("This subquery must have {} column{}, not {}.", width,
                                                       width == 1 ? "" : "s", query.outputs.size())};
}

} // namespace

Query Binder::subquery(const Select& select, bool existence) {
    // What it reads of its own tables is not read by the condition that holds it.
    const size_t firstRead = reads_.size();
    const int firstUse = static_cast<int>(statement_.uses.size());
    const Setting indexed(comparisons_.indexedFrom, firstUse);
    Query query = bindSelect(select, {scope_, scope_->commonNames, scope_->region, nullptr, existence});
    reads_.erase(
        std::remove_if(reads_.begin() + firstRead, reads_.end(), [&](ColumnRef read) { return read.use >= firstUse; }),
        reads_.end());
    varying_ += 1;
    return query;
}

Truth Binder::exists(const Expr& expr) {
    const Query query = subquery(*expr.select, true);
    return {typed("EXISTS (" + query.sql({}, "none") + ")", TypeKind::Boolean), found(query)};
}

Term Binder::scalar(const Expr& expr, Query query) {
    expectWidth(expr, query, 1);
    query.outputs[0].term = typing_.closed(query.outputs[0].term);
    const std::string alias = newAlias();
    Term term = outputOf(query, 0, alias);
    const bool single = query.singleRow || query.from.empty() || typing_.in(Dialect::Sqlite) ||
                        (query.limit && query.limit->sql == "1");
    term.sql = single ? "(" + query.sql() + ")"
                      : fmt::format("(SELECT rs_only({}) FROM ({}) AS {})", term.sql, query.sql(), alias);
    term.offset = expr.offset;
    if (typing_.in(Dialect::Sqlite)) {
        term.collation = {};
        term.collationRank = Term::CollationRank::Default;
    }
    return term;
}

/// a = (SELECT b ...) proves that a row with that b exists, though all the subquery's rows decide which b it is.
Truth Binder::compareWithScalar(const Expr& expr) {
    if (expr.arguments[0].kind == Expr::Kind::Row)
        throw Refusal{expr.offset, "A row cannot be compared with a subquery by =. Write IN."};
    Term left = value(expr.arguments[0]);
    const int firstUse = static_cast<int>(statement_.uses.size());
    Term right = scalar(expr.arguments[1], subquery(*expr.arguments[1].select));
    if (right.origin) {
        right.origin->nullExtended = true;
        right.origin->sealedFrom = firstUse;
        right.origin->sealedTo = static_cast<int>(statement_.uses.size());
    }
    deduction_.markUndescribed();
    return comparisons_.compare("=", std::move(left), std::move(right));
}

Truth Binder::inSubquery(const Expr& expr) {
    std::vector<Term> subject = row(expr.arguments[0]);
    Query query = subquery(*expr.select);
    expectWidth(expr, query, subject.size());
    Condition condition = found(query);
    // A position in ORDER BY must keep meaning the unconverted value.
    if (!query.ending.empty())
        query = wrapped(std::move(query));
    query.distinct = false;
    std::string list;
    for (size_t i = 0; i < subject.size(); ++i) {
        Term& output = query.outputs[i].term;
        output.fixed = false;
        condition.parts.push_back(comparisons_.relate("=", subject[i], output));
        output.sql = collated(output, Comparing::Equality);
        list += (i > 0 ? ", " : "") + collated(subject[i], Comparing::Equality);
    }
    return {typed(fmt::format("(({}) IN ({}))", list, query.sql()), TypeKind::Boolean), std::move(condition)};
}

/// x > ANY (...), which SQLite lacks, is decided by the least or the greatest value.
Truth Binder::comparedWithSome(const Expr& expr) {
    Term subject = value(expr.arguments[0]);
    Query query = subquery(*expr.select);
    expectWidth(expr, query, 1);
    query = wrapped(std::move(query));
    Term candidate = query.outputs[0].term;
    comparisons_.relate(expr.text, subject, candidate);
    const auto overAll = [&](const std::string& sql) {
        query.outputs[0].term = typed(sql, TypeKind::BigInt);
        return "(" + query.sql() + ")";
    };
    const auto beats = [&](std::string_view function) {
        return fmt::format("{} {} {}", collated(subject, Comparing::Order), expr.text,
                           overAll(fmt::format("{}({})", function, collated(candidate, Comparing::Order))));
    };
    const std::string passes =
        expr.text == "<>" ? beats("min") + " OR " + beats("max") : beats(expr.text[0] == '>' ? "min" : "max");
    const std::string contents =
        overAll(fmt::format("iif(count(*) = 0, 0, iif(count(*) > count({}), NULL, 1))", candidate.sql));
    return {
        typed(fmt::format("CASE WHEN {} THEN 1 ELSE CASE {} WHEN 0 THEN 0 WHEN 1 THEN iif({} IS NULL, NULL, 0) END END",
                          passes, contents, subject.sql),
              TypeKind::Boolean)};
}

} // namespace rowsmith::query
