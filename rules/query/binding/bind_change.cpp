#include "rules/query/binding/binder.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

namespace rowsmith::query {
namespace {

using Kind = Expr::Kind;

FromItem* findItem(FromItem& item, const std::function<bool(const FromItem&)>& wanted) {
    for (FromItem& side : item.sides) {
        if (FromItem* found = findItem(side, wanted))
            return found;
    }
    return item.sides.empty() && !item.select && wanted(item) ? &item : nullptr;
}

FromItem* findItem(std::vector<FromItem>& items, const std::function<bool(const FromItem&)>& wanted) {
    for (FromItem& item : items) {
        if (FromItem* found = findItem(item, wanted))
            return found;
    }
    return nullptr;
}

bool readsSubquery(const Expr& expr) {
    return expr.select || std::ranges::any_of(expr.arguments, readsSubquery);
}

} // namespace

/// The FROM of the SELECT that finds the rows. MySQL and SQL Server name the written table in it themselves.
std::vector<FromItem> Binder::changeSources() const {
    const FromItem& target = parsed_.target;
    std::vector<FromItem> items = parsed_.select.from;
    FromItem* named = nullptr;
    if (target.alias.empty())
        named = findItem(items, [&](const FromItem& item) { return sameName(exposedName(item), target.name); });
    if (!named && target.alias.empty() && typing_.in(Dialect::SqlServer))
        named = findItem(items, [&](const FromItem& item) { return sameName(item.name, target.name); });
    if (!named)
        named = &*items.insert(items.begin(), target);
    named->written = true;
    return items;
}

/// The operand x of `column = column + x`, where adding it to the stored value needs no rounding.
std::optional<int> Binder::addedOperand(const Expr& expr, int column) {
    if (expr.kind != Kind::Operator || expr.arguments.size() != 2 || (expr.text != "+" && expr.text != "-"))
        return std::nullopt;
    const auto isOwn = [&](const Expr& side) {
        const auto term = side.kind == Kind::Column ? scope_->findColumn(side) : std::nullopt;
        return term && term->origin && term->origin->column == ColumnRef{0, column};
    };
    const bool first = isOwn(expr.arguments[0]);
    const Type& type = writtenTable().columns[column].type;
    const Expr& other = expr.arguments[first ? 1 : 0];
    if ((!first && (expr.text == "-" || !isOwn(expr.arguments[1]))) || !type.isNumber() || readsSubquery(other))
        return std::nullopt;
    Term amount = typing_.asNumber(value(other), {.type = type});
    if (!amount.fixed || (type.isInteger() && !amount.isInteger()) ||
        (type.kind == TypeKind::Decimal && (!amount.isExact() || (type.scale >= 0 && amount.scale() > type.scale))))
        return std::nullopt;
    typing_.describe(amount, Parameter::Role::Added, ColumnRef{-1, column});
    if (expr.text == "+")
        return deduction_.operandIndex(operandOf(amount));
    const std::string text = "-" + std::string(amount.written);
    Operand negative = operandOf(amount.constantInteger() && *amount.constantInteger() > 0
                                     ? constantTerm(-*amount.constantInteger(), amount.type)
                                     : unaryOperation(typing_, "-", amount));
    negative.text = text;
    return deduction_.operandIndex(std::move(negative));
}

void Binder::bindAssignments(const Relation& target, Query& query) {
    const Setting forbidding(scope_->clause, "SET");
    const Table& table = writtenTable();
    std::vector<Term> row;
    row.reserve(table.columns.size());
    for (int i = 0; i < target.width(); ++i)
        row.push_back(target.term(i));
    for (size_t i = 0; i < parsed_.columns.size(); ++i) {
        const WrittenColumn& written = parsed_.columns[i];
        if (!written.table.empty() && !sameName(written.table, target.name))
            throw Refusal{written.offset, "An UPDATE of several tables cannot be run. Write one for each table."};
        const int column = writtenColumn(written);
        if (std::ranges::count(statement_.write->assignments, column, &Assignment::column) > 0)
            throw Refusal{written.offset, fmt::format("The column {} is set twice.", written.name)};
        if (!table.columns[column].computedSql.empty())
            throw Refusal{written.offset,
                          fmt::format("The column {} is computed and cannot be written.", written.name)};
        const Expr& expr = parsed_.select.items[i].value;
        const std::optional<int> added = addedOperand(expr, column);
        row[column] = stored(expr, column);
        assign(column, row[column], query);
        statement_.write->assignments.back().added = added;
        // In MySQL, later assignments see the new value.
        if (typing_.in(Dialect::MySql) && scope_->relations.size() == 1)
            scope_->fields[column].value = std::make_shared<const Term>(row[column]);
    }
    for (Field& field : scope_->fields) {
        if (scope_->relations.size() == 1)
            field.value.reset();
    }
    if (!parsed_.columns.empty())
        bindComputed(std::move(row), query);
}

Query Binder::bindChange() {
    const Select& select = parsed_.select;
    std::vector<FromItem> sources = changeSources();
    const FromItem& written = *findItem(sources, &FromItem::written);
    statement_.write = Write{findTable(written)};
    statement_.uses.push_back({statement_.write->table, exposedName(written)});
    Scope scope = scopeFor(select, {});
    const Setting current(scope_, &scope);
    const Setting depth(depth_, 1);
    Query query{.region = scope.region, .plain = true};
    bindFrom(sources, query);
    bindWhere(select, query);
    const Relation& target = *scope.findRelation(exposedName(written));
    std::string identity;
    for (const int column : writtenTable().identity()) {
        query.outputs.push_back({writtenTable().column(column).name, target.term(column)});
        identity += (identity.empty() ? "" : ", ") + query.outputs.back().term.sql;
    }
    if (target.nullExtended)
        query.filters += (query.filters.empty() ? " WHERE " : " AND ") + query.outputs[0].term.sql + " NOT NULL";
    // A row that several joined rows match is written once.
    if (scope.relations.size() > 1) {
        query.filters += " GROUP BY " + identity;
        query.plain = false;
    }
    bindAssignments(target, query);
    if (!parsed_.returning.empty()) {
        const Setting forbidding(scope.clause, "RETURNING");
        Query returned;
        Select list;
        for (const Expr& expr : parsed_.returning)
            list.items.push_back({expr});
        bindOutputs(list, returned);
        collectColumns(returned.sql(), statement_.uses);
    }
    bindEnding(select, query);
    if (query.limit)
        deduction_.markUndescribed();
    return query;
}

} // namespace rowsmith::query
