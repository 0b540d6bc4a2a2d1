#include "rules/query/flat_form.h"

#include "rules/query/syntax/tree.h"

#include <algorithm>

namespace rowsmith {
namespace {

using query::Expr;
using query::FromItem;
using Function = FlatForm::Function;

class Flattener {
public:
    Flattener(const Schema& schema, const BoundStatement& bound) : schema_(schema), bound_(bound) {}

    std::optional<FlatForm> flatten(const query::Select& select) {
        const bool oneBlock = select.with.empty() && select.branches.empty() && select.distinctOn.empty() &&
                              !select.having && !select.withTies;
        if (!oneBlock || bound_.order.size() != select.order.size() ||
            !std::ranges::all_of(select.from, [&](const FromItem& item) { return addTables(item, false); }) ||
            form_.leftJoined.size() != bound_.uses.size() || bound_.uses.empty() ||
            !std::ranges::all_of(select.items, [&](const query::SelectItem& item) { return addOutput(item.value); }))
            return std::nullopt;
        if (bound_.singleRow || !select.groupBy.empty())
            form_.groups.emplace();
        for (const Expr& key : select.groupBy) {
            const auto column = columnOf(key);
            if (!column)
                return std::nullopt;
            form_.groups->push_back(*column);
        }
        form_.distinct = select.distinct;
        if (bound_.earlyStop && !bound_.earlyStop->extreme)
            form_.limit = bound_.operands[bound_.earlyStop->rows];
        else if (select.limit && select.limit->kind == Expr::Kind::Number)
            form_.limit = Operand{.constant = select.limit->text};
        else if (select.limit && select.limit->kind == Expr::Kind::Parameter)
            form_.limit = Operand{.parameter = select.limit->number};
        else if (select.limit)
            return std::nullopt;
        return std::move(form_);
    }

private:
    const Table& tableOf(int use) const { return schema_.tables[bound_.uses[use].table]; }

    bool addTables(const FromItem& item, bool left) {
        if (item.sides.empty()) {
            // A WHERE that needs its rows has made the join an inner one, and then it has a link back.
            const int use = static_cast<int>(form_.leftJoined.size());
            form_.leftJoined.push_back(left && std::ranges::none_of(bound_.links, [&](const Link& link) {
                                           return link.from == use && link.to < use;
                                       }));
            return !item.select && item.columnAliases.empty();
        }
        return !left && item.join <= query::JoinKind::Left && !item.natural && item.usingColumns.empty() &&
               addTables(item.sides[0], false) && addTables(item.sides[1], item.join == query::JoinKind::Left);
    }

    bool isNamed(int use, const Expr& expr) const {
        return expr.qualifier.empty() || sameName(expr.qualifier, bound_.uses[use].alias);
    }

    std::optional<ColumnRef> columnOf(const Expr& expr) const {
        for (int use = 0; expr.kind == Expr::Kind::Column && use < std::ssize(bound_.uses); ++use) {
            if (const auto column = isNamed(use, expr) ? tableOf(use).findColumn(expr.text) : std::nullopt)
                return ColumnRef{use, *column};
        }
        return std::nullopt;
    }

    bool addOutput(const Expr& expr) {
        if (expr.kind == Expr::Kind::Star) {
            for (int use = 0; use < std::ssize(bound_.uses); ++use) {
                for (int column = 0; isNamed(use, expr) && column < std::ssize(tableOf(use).columns); ++column)
                    form_.outputs.push_back({Function::None, ColumnRef{use, column}});
            }
            return true;
        }
        if (expr.kind != Expr::Kind::Call)
            return form_.outputs.emplace_back(FlatForm::Output{Function::None, columnOf(expr)}).column.has_value();
        const query::CallClauses clauses = expr.clauses ? *expr.clauses : query::CallClauses{};
        if (clauses.filter || clauses.window || expr.arguments.size() > 1)
            return false;
        const bool ofRows = expr.arguments.empty() || expr.arguments.front().kind == Expr::Kind::Star;
        FlatForm::Output& output = form_.outputs.emplace_back(
            FlatForm::Output{.column = ofRows ? std::nullopt : columnOf(expr.arguments.front())});
        if (expr.text == "count") {
            output.function = clauses.distinct ? Function::CountDistinct : Function::Count;
            return ofRows || output.column;
        }
        if (!output.column)
            return false;
        const Type& type = tableOf(output.column->use).column(output.column->column).type;
        if (expr.text == "sum" && type.isNumber() && !clauses.distinct)
            output.function = Function::Sum;
        else if ((expr.text == "min" || expr.text == "max") && type.labels.empty())
            output.function = expr.text == "min" ? Function::Min : Function::Max;
        return output.function != Function::None;
    }

    const Schema& schema_;
    const BoundStatement& bound_;
    FlatForm form_;
};

} // namespace

std::optional<FlatForm> flatForm(const Schema& schema, std::string_view sql, const BoundStatement& bound) {
    if (bound.kind == StatementKind::Insert)
        return bound.uses.empty() && bound.write->insertedRows == 1 ? std::optional(FlatForm{}) : std::nullopt;
    if (!bound.fullyDescribed)
        return std::nullopt;
    if (bound.write)
        return bound.uses.size() == 1 ? std::optional(FlatForm{{false}}) : std::nullopt;
    return Flattener(schema, bound).flatten(query::parseStatement(sql, schema.dialect).select);
}

} // namespace rowsmith
