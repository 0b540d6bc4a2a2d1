#include "app/export/java/select_code.h"

#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace rowsmith::javagen {
namespace {

using query::Expr;
using query::FromItem;
using Kind = Expr::Kind;

bool isCallOf(const Expr& expr, std::initializer_list<std::string_view> names) {
    return expr.kind == Kind::Call && std::ranges::count(names, expr.text) > 0;
}

bool isAggregate(const Expr& expr) {
    return isCallOf(expr, {"count", "sum", "min", "max", "avg"});
}

class SelectCoder {
public:
    SelectCoder(const Schema& schema, const BoundStatement& statement, const ReadCode& read,
                const ExpressionCode& expressions)
        : schema_(schema), statement_(statement), read_(read), expressions_(expressions),
          select_(expressions.parsed().select) {}

    SelectCode code() {
        if (!select_.with.empty() || !select_.branches.empty() || !select_.distinctOn.empty() || select_.withTies)
            throw Unsupported("it is more than one plain SELECT");
        for (const FromItem& item : select_.from)
            addTables(item, nullptr);
        if (std::cmp_not_equal(joined_, statement_.uses.size()))
            throw Unsupported("it has a subquery");
        if (select_.where && !described_)
            conditions_.push_back(expressions_.condition(*select_.where));
        if (!conditions_.empty())
            line(conditions_.size() == 1 ? "query.where = " + conditions_[0]
                                         : "query.where = Sql.and(" + joined(conditions_) + ")");
        for (const query::SelectItem& item : select_.items)
            addOutputs(item);
        addGrouping();
        addEnding();
        addResults();
        return std::move(code_);
    }

private:
    struct Output {
        std::string alias;
        Expr value;
    };

    void line(std::string text) { code_.lines.push_back(std::move(text)); }

    /// Links give the keys of the hash joins. Where they and the predicates are not the whole condition, that is tested
    /// too. An inner join's can wait for the WHERE.
    void addTables(const FromItem& item, const FromItem* leftJoin) {
        if (item.select || !item.columnAliases.empty())
            throw Unsupported("it has a subquery");
        if (item.sides.empty())
            return addTable(leftJoin);
        if (leftJoin || item.join > query::JoinKind::Left || item.natural || !item.usingColumns.empty())
            throw Unsupported("it has a join other than an inner or a left one with ON");
        const bool left = item.join == query::JoinKind::Left;
        addTables(item.sides[0], nullptr);
        addTables(item.sides[1], left ? &item : nullptr);
        if (!left && item.on && !described_)
            conditions_.push_back(expressions_.condition(*item.on));
    }

    void addTable(const FromItem* leftJoin) {
        const int use = joined_++;
        if (use >= std::ssize(statement_.uses))
            throw Unsupported("it reads something other than a table");
        // A WHERE that needs its rows has made the join an inner one, and then it has a link back.
        const bool needed =
            std::ranges::any_of(statement_.links, [&](const Link& link) { return link.from == use && link.to < use; });
        std::string calls = leftJoin && !needed ? ".leftJoined()" : "";
        const Table& table = schema_.tables[statement_.uses[use].table];
        for (const Link& link : statement_.links) {
            for (size_t i = 0; link.to == use && link.from < use && i < link.toColumns.size(); ++i)
                calls += fmt::format(".on({}, {})", stringLiteral(table.column(link.toColumns[i]).name),
                                     read_.term({link.from, link.fromColumns[i]}));
        }
        if (leftJoin && leftJoin->on && !described_)
            calls += fmt::format(".on({})", expressions_.condition(*leftJoin->on));
        if (!calls.empty())
            line(read_.use(use) + calls);
    }

    void addOutputs(const query::SelectItem& item) {
        if (item.value.kind != Kind::Star)
            return outputs_.push_back(
                {item.alias.empty() && item.value.kind == Kind::Column ? item.value.text : item.alias, item.value});
        for (const TableUse& use : statement_.uses) {
            if (!item.value.qualifier.empty() && !sameName(item.value.qualifier, use.alias))
                continue;
            for (const Column& column : schema_.tables[use.table].columns)
                outputs_.push_back({column.name, {Kind::Column, column.name, use.alias}});
        }
    }

    const Output* outputNamed(const Expr& expr) const {
        const auto found =
            std::ranges::find_if(outputs_, [&](const Output& each) { return sameName(each.alias, expr.text); });
        return expr.kind != Kind::Column || !expr.qualifier.empty() || found == outputs_.end() ? nullptr : &*found;
    }

    /// With the outputs in place of their names. Databases differ on a name that is also a column's.
    Expr resolved(Expr expr) const {
        if (const Output* output = outputNamed(expr)) {
            const auto column = expressions_.findColumn(expr);
            if (column && column != expressions_.findColumn(output->value))
                throw Unsupported(fmt::format("{} names both a column and a result", expr.text));
            return output->value;
        }
        if (isAggregate(expr) &&
            findWithin(expr, [&](const Expr& each) { return expressions_.findColumn(each).has_value(); }))
            return expr;
        for (Expr& argument : expr.arguments)
            argument = resolved(std::move(argument));
        return expr;
    }

    /// A term of GROUP BY or ORDER BY, which may be a result's number.
    Typed key(const Expr& expr) const {
        const auto number = expr.kind == Kind::Number ? fitValue(expr.text, {TypeKind::Integer}) : std::nullopt;
        if (!number)
            return expressions_.value(resolved(expr));
        const auto position = static_cast<size_t>(std::get<int64_t>(*number) - 1);
        if (position >= outputs_.size())
            throw Unsupported("it sorts or groups by a constant");
        return expressions_.value(outputs_[position].value);
    }

    static std::string withType(const Typed& key) {
        return key.isColumn ? key.code : key.columnCode() + ", " + key.code;
    }

    void addGrouping() {
        const auto outputsHave = [&](const auto& test) {
            return std::ranges::any_of(outputs_,
                                       [&](const Output& each) { return findWithin(each.value, test) != nullptr; });
        };
        if (select_.groupBy.empty() && (statement_.singleRow || outputsHave(isAggregate)))
            line("query.groupAll()");
        std::vector<std::string> keys;
        for (const Expr& expr : select_.groupBy) {
            keys.push_back(key(expr).code);
            line(fmt::format("query.groupBy({})", withType(key(expr))));
        }
        // SQLite takes a column that is not grouped from the row that has the MIN or the MAX.
        const auto isBare = [&](const Output& each) {
            return !findWithin(each.value, isAggregate) &&
                   std::ranges::count(keys, expressions_.value(each.value).code) == 0;
        };
        if (schema_.dialect == Dialect::Sqlite &&
            outputsHave([](const Expr& each) { return isCallOf(each, {"min", "max"}); }) &&
            std::ranges::any_of(outputs_, isBare))
            throw Unsupported("it takes a column from the row with the MIN or the MAX");
        if (select_.having)
            line("query.having = " + expressions_.condition(resolved(*select_.having)));
    }

    std::string count(const Expr& expr) const {
        const Typed value = expressions_.value(expr);
        if (!value.type || !value.type->isInteger() || value.code.starts_with('-'))
            throw Unsupported(fmt::format("it counts rows by {}", expr.written));
        return value.code.starts_with("Sql.") ? fmt::format("decimal(Sql.valueOf({})).longValueExact()", value.code)
                                              : value.code;
    }

    void addEnding() {
        const Dialect dialect = schema_.dialect;
        const bool nullsLow = dialect == Dialect::MySql || dialect == Dialect::Sqlite || dialect == Dialect::SqlServer;
        for (const auto& [value, descending, nullsFirst] : select_.order) {
            const Output* output = outputNamed(value);
            line(fmt::format("query.orderBy({}, {}, {})",
                             withType(expressions_.ordered(output ? expressions_.value(output->value) : key(value))),
                             descending, nullsFirst.value_or(nullsLow != descending)));
        }
        if (select_.distinct)
            line("query.distinct = true");
        if (select_.limit)
            line("query.limit = " + count(*select_.limit));
        if (select_.skip)
            line("query.offset = " + count(*select_.skip));
    }

    void addResults() {
        for (size_t i = 0; i < outputs_.size(); ++i) {
            const ResultColumn& result = statement_.results.at(i);
            const Typed value = expressions_.value(outputs_[i].value, result.type);
            const Type own = value.type.value_or(result.type.value_or(Type{}));
            const Type& type = code_.results.emplace_back(value.isColumn ? own : result.type.value_or(own));
            if (!sameFamily(own, type) || (own.kind == TypeKind::Double && type.kind != own.kind))
                throw Unsupported(fmt::format("it converts {}", outputs_[i].value.written));
            line(value.isColumn
                     ? fmt::format("query.select({})", value.code)
                     : fmt::format("query.select({}, {})",
                                   columnText({.name = result.name, .type = type, .collation = result.collation}),
                                   value.code));
        }
    }

    const Schema& schema_;
    const BoundStatement& statement_;
    const ReadCode& read_;
    const ExpressionCode& expressions_;
    const query::Select& select_;
    bool described_ = expressions_.isDescribed();
    int joined_ = 0;
    std::vector<std::string> conditions_;
    std::vector<Output> outputs_;
    SelectCode code_;
};

} // namespace

SelectCode selectCode(const Schema& schema, const BoundStatement& statement, const ReadCode& read,
                      const ExpressionCode& expressions) {
    return SelectCoder(schema, statement, read, expressions).code();
}

} // namespace rowsmith::javagen
