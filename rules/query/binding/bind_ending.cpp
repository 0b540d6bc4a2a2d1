#include "rules/query/binding/binder.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::query {

/// The output that ORDER BY or GROUP BY means by a position or a bare name.
std::optional<size_t> Binder::outputNamed(const Expr& expr, const Query& query) const {
    if (expr.kind == Expr::Kind::Number && expr.text.find_first_of(".eE") == std::string::npos) {
        const int64_t position = std::strtoll(expr.text.c_str(), nullptr, 10);
        if (position < 1 || position > std::ssize(query.outputs))
            throw Refusal{expr.offset, fmt::format("The select list has no column {}.", expr.text)};
        return position - 1;
    }
    std::optional<size_t> found;
    for (size_t i = 0; expr.kind == Expr::Kind::Column && expr.qualifier.empty() && i < query.outputs.size(); ++i) {
        if (!sameName(query.outputs[i].name, expr.text))
            continue;
        if (found && query.outputs[*found].term.sql != query.outputs[i].term.sql && !typing_.in(Dialect::Sqlite))
            throw Refusal{expr.offset, fmt::format("The select list has several columns named {}.", expr.text)};
        found = found.value_or(i);
    }
    return found;
}

std::vector<Binder::SortTerm> Binder::sortTerms(const std::vector<SortKey>& keys, const Query* query) {
    std::vector<SortTerm> terms;
    for (const SortKey& key : keys) {
        const auto output = query ? outputNamed(key.value, *query) : std::nullopt;
        SortTerm sort{typing_.closed(output ? query->outputs[*output].term : value(key.value))};
        sort.output = isPlainColumn(sort.term) ? std::nullopt : output;
        sort.descending = key.descending;
        sort.nullsFirst = key.nullsFirst.value_or(typing_.nullsLow() != key.descending);
        if (!sort.term.fixed)
            terms.push_back(std::move(sort));
    }
    return terms;
}

std::string Binder::sortSql(const std::vector<SortTerm>& terms, bool byPosition) const {
    std::string sql;
    for (const SortTerm& sort : terms) {
        sql += sql.empty() ? " ORDER BY " : ", ";
        sql += byPosition && sort.output ? std::to_string(*sort.output + 1) : sort.term.sql;
        sql += collateClause(sort.term, Comparing::Order);
        sql += sort.descending ? " DESC" : "";
        if (sort.nullsFirst == sort.descending)
            sql += sort.nullsFirst ? " NULLS FIRST" : " NULLS LAST";
    }
    return sql;
}

std::optional<Term> Binder::rowCount(const std::optional<Expr>& expr, Parameter::Role role) {
    if (!expr)
        return std::nullopt;
    const Setting forbidding(scope_->clause, "LIMIT");
    Term count = value(*expr);
    if (!count.fixed)
        refuse(count, "A number of rows must be made of numbers and parameters.");
    // MySQL's way to say "all the rest" is the largest unsigned number.
    if (count.isNull() || (count.is(TypeKind::Decimal) && count.constant && count.scale() == 0))
        return std::nullopt;
    count = typing_.as(std::move(count), TypeKind::BigInt);
    typing_.describe(count, role);
    if (!count.constantInteger() || *count.constantInteger() >= 0)
        return count;
    if (!typing_.in(Dialect::Sqlite) && !typing_.in(Dialect::Generic))
        refuse(count, "A number of rows cannot be negative.");
    return std::nullopt;
}

/// Moves the query into a derived table, and keeps the rows whose `rank` is at most `most`. The sort terms are computed
/// inside.
void Binder::keepRanked(Query& query, std::vector<SortTerm>& order, const std::string& rank, const std::string& most) {
    const size_t width = query.outputs.size();
    for (const SortTerm& sort : order)
        query.outputs.push_back({"", sort.term});
    query.outputs.push_back({"", typed(rank, TypeKind::BigInt)});
    Query outer = wrapped(query);
    outer.limit = std::move(query.limit);
    outer.skip = std::move(query.skip);
    query = std::move(outer);
    for (size_t i = 0; i < order.size(); ++i) {
        order[i].term = query.outputs[width + i].term;
        order[i].output.reset();
    }
    query.filters = fmt::format(" WHERE {} <= {}", query.outputs.back().term.sql, most);
    query.outputs.resize(width);
}

void Binder::describeOrder(const std::vector<SortTerm>& order, Query& query) const {
    for (const auto& [term, output, descending, nullsFirst] : order) {
        query.moreOrder = !term.origin || !term.sql.starts_with('u') || !isPlainColumn(term) ||
                          !term.type.labels.empty() || term.collationRank == Term::CollationRank::Explicit;
        if (query.moreOrder)
            return;
        query.order.push_back({term.origin->column, descending, nullsFirst});
    }
    // A query that only passes on a sorted subquery's rows, as ROWNUM makes people write, has its order.
    const std::vector<Relation>& relations = scope_->relations;
    if (order.empty() && query.plain && relations.size() == 1 && relations[0].query) {
        const Query& inner = *relations[0].query;
        if (inner.plain && !inner.limit && !inner.skip) {
            query.order = inner.order;
            query.moreOrder = inner.moreOrder;
            query.drivers = inner.drivers;
        }
    }
}

void Binder::bindEnding(const Select& select, Query& query) {
    Scope& scope = *scope_;
    const Setting aliases(scope.aliasesVisible, true);
    const Setting windows(scope.windowsAllowed, true);
    const bool groups = scope.aggregated || !select.groupBy.empty();
    const Setting forbidding(scope.clause, groups ? "" : "the ORDER BY of a query that does not group");
    std::vector<SortTerm> order = sortTerms(select.order, &query);
    // One row needs no order.
    if (query.singleRow)
        order.clear();
    if (select.limit)
        query.limit = rowCount(select.limit, Parameter::Role::Limit);
    query.skip = rowCount(select.skip, Parameter::Role::Offset);
    if (!select.distinctOn.empty()) {
        std::string keys;
        for (const Expr& key : select.distinctOn) {
            const auto output = outputNamed(key, query);
            keys += (keys.empty() ? "" : ", ") +
                    collated(output ? query.outputs[*output].term : value(key), Comparing::Equality);
        }
        keepRanked(query, order, "row_number() OVER (PARTITION BY " + keys + sortSql(order) + ")", "1");
        finishes("removes duplicates");
    }
    if (select.withTies && query.limit) {
        if (query.distinct || scope.windowed)
            throw Refusal{select.limit->offset, "WITH TIES cannot be run beside DISTINCT or a window function."};
        const std::string most =
            std::exchange(query.limit, std::nullopt)->sql + (query.skip ? " + " + query.skip->sql : "");
        keepRanked(query, order, "rank() OVER (" + sortSql(order) + ")", most);
    }
    if (std::ranges::any_of(order, [&](const SortTerm& sort) { return scope.readsOutside(sort.term); }))
        keepRanked(query, order, "1", "1");
    if (scope.windowed) {
        query.plain = false;
        finishes("computes window functions");
    }
    describeOrder(order, query);
    if (!order.empty())
        finishes("sorts");
    query.ending = sortSql(order, true);
    if (query.limit || query.skip)
        query.ending +=
            " LIMIT " + (query.limit ? query.limit->sql : "-1") + (query.skip ? " OFFSET " + query.skip->sql : "");
}

} // namespace rowsmith::query
