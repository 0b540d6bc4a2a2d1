#include "rules/query/binding/binder.h"
#include "rules/query/binding/oracle_forms.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::query {
namespace {

using Kind = Expr::Kind;

constexpr int deepestQuery = 40;
constexpr int mostDerivedTables = 5'000;
constexpr size_t mostOutputs = 2'000; // SQLite's limit.

bool isLoneExtreme(const Select& select) {
    const Expr* only = select.items.size() == 1 ? &select.items[0].value : nullptr;
    return only && only->kind == Kind::Call && (only->text == "min" || only->text == "max") &&
           only->arguments.size() == 1;
}

} // namespace

Scope Binder::scopeFor(const Select& select, const Place& place) {
    Scope scope{.outer = place.outer, .select = &select, .commonNames = place.commonNames};
    scope.region = deduction_.addRegion(place.region);
    for (const CommonTable& table : select.with)
        scope.commonNames = std::make_shared<const CommonName>(CommonName{&table, scope.commonNames, place.outer});
    return scope;
}

Query Binder::bindSelect(const Select& select, Place place) {
    if (const std::optional<Select> plain = typing_.in(Dialect::Oracle) || typing_.in(Dialect::Generic)
                                                ? withoutOracleForms(select, schema_)
                                                : std::nullopt)
        return bindSelect(*plain, std::move(place));
    const Setting depth(depth_, depth_ + 1);
    if (depth_ > deepestQuery || aliases_ > mostDerivedTables)
        throw Refusal{select.offset, "The statement is nested too deeply."};
    Scope scope = scopeFor(select, place);
    const Setting current(scope_, &scope);
    const int firstUse = static_cast<int>(statement_.uses.size());
    Query query{.region = scope.region};
    if (!select.branches.empty())
        bindCompound(select, place, query);
    else if (!select.values.empty())
        bindValues(select, query);
    else
        bindBlock(select, place.existence, query);
    bindEnding(select, query);

    const bool chooses = query.limit || query.skip || select.withTies || scope.windowed || !select.distinctOn.empty();
    for (Output& output : query.outputs) {
        if (auto& origin = output.term.origin; origin && (chooses || query.singleRow)) {
            origin->sealedFrom = firstUse;
            origin->sealedTo = static_cast<int>(statement_.uses.size());
        }
    }
    if (chooses && depth_ > 1)
        deduction_.markUndescribed();
    return query;
}

/// Oracle's WHERE ROWNUM <= n, as a LIMIT.
bool Binder::takeRowLimit(const Expr& conjunct, Query& query) {
    if (conjunct.kind != Kind::Compare || query.limit)
        return false;
    const bool first = isRownum(conjunct.arguments[0]);
    if ((!first && !isRownum(conjunct.arguments[1])) || scope_->findColumn(conjunct.arguments[first ? 0 : 1]))
        return false;
    const Expr& bound = conjunct.arguments[first ? 1 : 0];
    const bool one = conjunct.text == "=" && bound.kind == Kind::Number && bound.text == "1";
    if (!one && (conjunct.text[0] != (first ? '<' : '>') || conjunct.text == "<>"))
        return false;
    query.limit = rowCount(bound, Parameter::Role::Limit);
    if (query.limit && !one && conjunct.text.size() == 1) {
        const int64_t* count = query.limit->constantInteger();
        query.limit = count ? constantTerm(std::max<int64_t>(*count - 1, 0), {TypeKind::BigInt})
                            : query.limit->derived("max(" + query.limit->sql + " - 1, 0)", {TypeKind::BigInt});
        query.limit->written = conjunct.written;
    }
    return true;
}

void Binder::bindWhere(const Select& select, Query& query) {
    if (!select.where)
        return;
    const Setting aliases(scope_->aliasesVisible, typing_.in(Dialect::Sqlite));
    std::vector<Truth> parts;
    for (const Expr* conjunct : conjunctsOf(*select.where)) {
        if (!takeRowLimit(*conjunct, query))
            parts.push_back({{require(*conjunct, "WHERE")}});
    }
    query.filters = " WHERE " + junction(Condition::Kind::All, std::move(parts)).term.sql;
}

void Binder::bindOutputs(const Select& select, Query& query) {
    Scope& scope = *scope_;
    const Setting windows(scope.windowsAllowed, true);
    query.outputs.reserve(select.items.size());
    for (const auto& [expr, alias] : select.items) {
        const size_t first = query.outputs.size();
        if (expr.kind != Kind::Star) {
            const int summaries = scope.summaries;
            Term term = value(expr);
            const bool column = expr.kind == Kind::Column;
            std::string name = !alias.empty() ? alias : column ? expr.text : std::string(expr.written);
            if (alias.empty() && term.origin && sameName(comparisons_.columnOf(*term.origin).name, name))
                name = comparisons_.columnOf(*term.origin).name;
            else if (alias.empty() && column && expr.written.size() >= name.size() &&
                     sameName(expr.written.substr(expr.written.size() - name.size()), name))
                name = expr.written.substr(expr.written.size() - name.size());
            query.outputs.push_back({std::move(name), std::move(term), scope.summaries > summaries});
        } else if (expr.qualifier.empty()) {
            for (const Field& field : scope.fields)
                query.outputs.push_back({scope.nameOf(field), scope.term(field)});
        } else if (const Relation* relation = scope.findRelation(expr.qualifier)) {
            for (int column = 0; column < relation->width(); ++column)
                query.outputs.push_back({relation->columnName(column), relation->term(column)});
        } else {
            scope.refuseUnknown(expr);
        }
        for (Output& output : std::span(query.outputs).subspan(first)) {
            output.term.offset = expr.offset;
            if (expr.kind == Kind::Star && !select.groupBy.empty())
                scope.looseColumns.push_back({output.term.sql, output.term.origin, expr.offset});
        }
    }
    if (query.outputs.empty() || query.outputs.size() > mostOutputs)
        throw Refusal{select.offset, fmt::format("A SELECT needs from 1 to {} columns.", mostOutputs)};
}

/// MySQL and SQLite take any one row's value of a column that the keys do not fix. The others refuse it.
void Binder::checkGrouped(const std::vector<Term>& keys) const {
    if (typing_.in(Dialect::MySql) || typing_.in(Dialect::Sqlite) || typing_.in(Dialect::Generic))
        return;
    for (const LooseColumn& column : scope_->looseColumns) {
        std::vector<int> ownKeys;
        for (const Term& key : keys) {
            if (key.origin && column.origin && key.origin->column.use == column.origin->column.use)
                ownKeys.push_back(key.origin->column.column);
        }
        if (std::ranges::none_of(keys, [&](const Term& key) { return mentions(key.sql, column.sql); }) &&
            (ownKeys.empty() || !schema_.tables[statement_.uses[column.origin->column.use].table].isUnique(ownKeys)))
            throw Refusal{column.offset, "This column must be in GROUP BY or inside an aggregate."};
    }
}

void Binder::bindGroups(const Select& select, Query& query) {
    Scope& scope = *scope_;
    const Setting aliases(scope.aliasesVisible, true);
    std::vector<Term> keys;
    for (const Expr& key : select.groupBy) {
        const Setting forbidding(scope.clause, "GROUP BY");
        const bool input = key.kind == Kind::Column && scope.findColumn(key);
        const auto output = input ? std::nullopt : outputNamed(key, query);
        std::ranges::move(output ? std::vector{query.outputs[*output].term} : row(key), std::back_inserter(keys));
        if ((output && query.outputs[*output].summarises) || scope.readsOutside(keys.back()))
            throw Refusal{key.offset, "GROUP BY cannot be run on an aggregate or on an outer query's column."};
    }
    for (const Term& key : keys)
        query.filters +=
            (&key == keys.data() ? " GROUP BY " : ", ") + (key.fixed ? "NULL" : collated(key, Comparing::Equality));
    if (select.having) {
        const std::string test = condition(*select.having).term.sql;
        // MySQL lets HAVING filter the rows of a query that does not group.
        const bool groups = scope.aggregated || !keys.empty();
        query.filters += (groups ? " HAVING " : query.filters.empty() ? " WHERE " : " AND ") + test;
        deduction_.markUndescribed();
    }
    if (!scope.aggregated && keys.empty())
        return;
    checkGrouped(keys);
    query.singleRow = keys.empty();
    finishes(query.singleRow ? "aggregates" : "groups");
    // Only a key has the same value in all the rows behind it.
    for (Output& output : query.outputs) {
        const auto isKey = [&](const Term& key) { return key.origin && key.sql == output.term.sql; };
        if (std::ranges::none_of(keys, isKey))
            output.term.origin.reset();
    }
    if (query.singleRow && isLoneExtreme(select) && scope.lastExtreme && !select.having) {
        query.outputs[0].term.origin = scope.lastExtreme;
        query.outputs[0].term.origin->nullExtended = true;
        const int use = scope.lastExtreme->column.use;
        if (std::ranges::count(query.drivers, use) > 0 && !select.limit && !select.skip)
            query.extreme = OrderTerm{scope.lastExtreme->column, select.items[0].value.text == "max", false};
    }
}

void Binder::bindBlock(const Select& select, bool existence, Query& query) {
    bindFrom(select.from, query);
    bindWhere(select, query);
    bindOutputs(select, query);
    bindGroups(select, query);
    query.distinct = select.distinct && !(existence && !select.skip);
    if (query.distinct)
        finishes("removes duplicates");
    const bool groups = scope_->aggregated || !select.groupBy.empty();
    query.plain = !groups && !query.distinct;
    if (query.limit && (!query.plain || !select.order.empty() || select.limit || select.skip))
        throw Refusal{select.where->offset,
                      "ROWNUM picks a join's rows before they are grouped or sorted, which cannot "
                      "be run. Put the join and the ROWNUM in a subquery."};
}

} // namespace rowsmith::query
