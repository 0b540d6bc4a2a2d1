#include "rules/query/binding/binder.h"
#include "rules/query/syntax/respelling.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::query {
namespace {

using Kind = Expr::Kind;

/// The window with all that it takes from named ones.
Window completed(Window window, const std::vector<Window>& named, size_t offset) {
    for (auto end = named.end(); !window.base.empty();) {
        const auto base =
            std::find_if(named.begin(), end, [&](const Window& each) { return sameName(each.name, window.base); });
        if (base == end)
            throw Refusal{offset, fmt::format("There is no window {}.", window.base)};
        Window merged = *base;
        if (!window.order.empty())
            merged.order = window.order;
        if (!window.frame.empty())
            std::tie(merged.frame, merged.start, merged.end, merged.exclusion) =
                std::tie(window.frame, window.start, window.end, window.exclusion);
        window = std::move(merged);
        end = base;
    }
    return window;
}

} // namespace

Term Binder::call(const Expr& expr) {
    const std::string& name = expr.text;
    const size_t count = expr.arguments.size();
    if (isAggregate(name, count) || isWindowFunction(name))
        return aggregate(expr);
    if (name == "if" || name == "iif" || name == "decode")
        return conditionalCall(expr);
    if (name == "nextval")
        throw Refusal{expr.offset, "A sequence can only fill a column that is generated from it."};
    FunctionCall bound{name, {}, expr.offset};
    for (size_t i = 0; i < count; ++i) {
        const Expr& argument = expr.arguments[i];
        const bool unit =
            argument.kind == Kind::Column && (takesUnit(name, i, count) || (name == intervalMarker && i == 1));
        bound.arguments.push_back(unit              ? typing_.string(argument.text)
                                  : name == "round" ? operand(argument)
                                                    : value(argument));
    }
    if (name == intervalMarker)
        bound.name = "numtodsinterval";
    varying_ += isVolatile(name) ? 1 : 0;
    Term result = callFunction(typing_, std::move(bound));
    if (expr.clauses)
        throw Refusal{expr.offset, fmt::format("The function {} is not an aggregate.", name)};
    result.origin.reset();
    return result;
}

/// IF(test, a, b) and Oracle's DECODE(subject, value, result, ..., otherwise).
Term Binder::conditionalCall(const Expr& expr) {
    const std::vector<Expr>& arguments = expr.arguments;
    if (expr.text == "decode" ? arguments.size() < 3 : arguments.size() != 3)
        throw Refusal{expr.offset, fmt::format("The function {} cannot be run with these arguments.", expr.text)};
    if (expr.text != "decode") {
        const std::string test = condition(arguments[0]).term.sql;
        return chosen({test}, values(std::span(arguments).subspan(1)));
    }
    const std::vector<Term> terms = values(arguments);
    std::vector<std::string> conditions;
    std::vector<Term> results;
    for (size_t i = 1; i + 1 < terms.size(); i += 2) {
        conditions.push_back(comparisons_.compare("is", terms[0], terms[i]).term.sql);
        results.push_back(terms[i + 1]);
    }
    results.push_back(terms.size() % 2 == 0 ? terms.back() : typing_.null());
    return chosen(conditions, std::move(results));
}

Term Binder::aggregate(const Expr& expr) {
    static const CallClauses none;
    const CallClauses& clauses = expr.clauses ? *expr.clauses : none;
    const bool window = clauses.window.has_value();
    Scope& scope = *scope_;
    if (!window && isWindowFunction(expr.text))
        throw Refusal{expr.offset, fmt::format("The function {} needs an OVER clause.", expr.text)};
    if (window ? !scope.windowsAllowed : !scope.clause.empty())
        throw Refusal{expr.offset, fmt::format("The function {} cannot stand {}.", expr.text,
                                               scope.clause.empty() ? "here" : "in " + std::string(scope.clause))};
    if (window &&
        (clauses.distinct || expr.text == "string_agg" || expr.text == "group_concat" || expr.text == "listagg"))
        throw Refusal{expr.offset,
                      fmt::format("{} with OVER cannot be run.", clauses.distinct ? "DISTINCT" : expr.text)};
    const Setting clause(scope.clause, window ? scope.clause : "another aggregate");
    const Setting windows(scope.windowsAllowed, false);
    const int ownReads = scope.reads;
    const size_t allReads = reads_.size();
    FunctionCall bound{expr.text, {}, expr.offset};
    if (expr.arguments.size() != 1 || expr.arguments[0].kind != Kind::Star)
        bound.arguments = values(expr.arguments);
    Aggregation how{clauses.distinct, joinOrder(clauses.order)};
    if (clauses.filter)
        how.suffix = " FILTER (WHERE " + condition(*clauses.filter).term.sql + ")";
    if (!window && scope.outer && scope.reads == ownReads && reads_.size() > allReads)
        throw Refusal{expr.offset, "An aggregate of only an outer query's columns cannot be run in a subquery."};
    if (window)
        how.suffix += " OVER (" + windowSql(*clauses.window, expr.offset) + ")";
    (window ? scope.windowed : scope.aggregated) = true;
    ++varying_;
    ++scope.summaries;
    scope.lastExtreme.reset();
    if (const Term* first = bound.arguments.data();
        (expr.text == "min" || expr.text == "max") && !expr.clauses && first && first->origin &&
        first->collationRank != Term::CollationRank::Explicit && first->type.labels.empty())
        scope.lastExtreme = first->origin;
    return callAggregate(typing_, std::move(bound), how);
}

/// The arguments by which rs_join sorts: each key, its collation's name, and its direction and NULLs' place.
std::string Binder::joinOrder(const std::vector<SortKey>& keys) {
    std::string sql;
    for (const SortTerm& key : sortTerms(keys, nullptr)) {
        const std::string clause = collateClause(key.term, Comparing::Order);
        sql += fmt::format(", {}, '{}', {}", key.term.sql, clause.substr(clause.rfind(' ') + 1),
                           int{key.descending} + 2 * int{key.nullsFirst});
    }
    return sql;
}

std::string Binder::frameBound(const Window::Bound& bound) {
    if (!bound.distance)
        return bound.words;
    const Term distance = typing_.asNumber(value(*bound.distance), typed("", TypeKind::Integer));
    if (!distance.fixed)
        refuse(distance, "A frame's distance must not depend on the row.");
    return (distance.constant ? displayText(*distance.constant) : distance.sql) + " " + bound.words;
}

std::string Binder::windowSql(const Window& written, size_t offset) {
    const Window window = completed(written, scope_->select->windows, offset);
    std::string sql;
    for (const Term& key : values(window.partition))
        sql += (sql.empty() ? "PARTITION BY " : ", ") + collated(typing_.closed(key), Comparing::Equality);
    std::vector<SortTerm> order = sortTerms(window.order, nullptr);
    if (window.frame == "RANGE" && (window.start.distance || window.end.distance)) {
        if (order.size() != 1 || !(order[0].term.isInteger() || order[0].term.is(TypeKind::Double) ||
                                   (order[0].term.is(TypeKind::Decimal) && order[0].term.scale() == 0)))
            throw Refusal{offset, "RANGE with a distance can only be run on one whole number or double. Use ROWS."};
        order[0].term = typing_.native(order[0].term);
    }
    sql += sortSql(order);
    if (!window.frame.empty()) {
        const std::string start = frameBound(window.start);
        sql += fmt::format(" {} BETWEEN {} AND {}", window.frame, start, frameBound(window.end));
    }
    return window.exclusion.empty() ? sql : sql + " EXCLUDE " + window.exclusion;
}

} // namespace rowsmith::query
