#include "rules/query/binding/oracle_forms.h"

#include "rules/query/binding/binder.h"

#include <algorithm>
#include <set>

namespace rowsmith::query {
namespace {

using Kind = Expr::Kind;

bool contains(const Expr& expr, bool (*wanted)(const Expr&)) {
    return wanted(expr) ||
           std::ranges::any_of(expr.arguments, [&](const Expr& each) { return contains(each, wanted); });
}

bool isMark(const Expr& expr) {
    return expr.kind == Kind::OuterMark;
}

bool isGrouping(const Expr& expr) {
    return expr.kind == Kind::Call && isAggregate(expr.text, expr.arguments.size()) &&
           !(expr.clauses && expr.clauses->window);
}

/// Moves the marked conditions into the ON of left joins.
class MarkedJoins {
public:
    MarkedJoins(const Select& select, const Schema& schema)
        : select_(select), schema_(schema), sides_(select.from.size()) {}

    Select rewrite() {
        Select result = select_;
        result.where = Expr{.kind = Kind::And};
        for (const Expr* conjunct : conjunctsOf(*select_.where)) {
            std::set<size_t> marked;
            std::set<size_t> read;
            Expr plain = unmarked(*conjunct, marked, read);
            if (marked.size() > 1)
                throw Refusal{conjunct->offset, "One condition can mark only one table with (+)."};
            (marked.empty() ? *result.where : sides_[*marked.begin()].on).arguments.push_back(std::move(plain));
            if (!marked.empty())
                sides_[*marked.begin()].needs.merge(read);
        }
        result.from = {joined()};
        // The joins have changed the tables' order, which * must not show.
        result.items.clear();
        for (const SelectItem& item : select_.items) {
            const bool all = item.value.kind == Kind::Star && item.value.qualifier.empty();
            for (size_t i = 0; i < (all ? select_.from.size() : 1); ++i) {
                result.items.push_back(item);
                result.items.back().value.qualifier = all ? exposedName(select_.from[i]) : item.value.qualifier;
            }
        }
        return result;
    }

private:
    struct Side {
        Expr on{.kind = Kind::And};
        std::set<size_t> needs; ///< The items that its conditions read.
    };

    std::optional<size_t> ownerOf(const Expr& column) const {
        const auto found = std::ranges::find_if(select_.from, [&](const FromItem& item) {
            if (!column.qualifier.empty())
                return sameName(exposedName(item), column.qualifier);
            const auto table = schema_.findTable(item.name);
            return table && schema_.tables[*table].findColumn(column.text);
        });
        return found == select_.from.end() ? std::nullopt : std::optional<size_t>(found - select_.from.begin());
    }

    Expr unmarked(Expr expr, std::set<size_t>& marked, std::set<size_t>& read) const {
        if (isMark(expr)) {
            const auto owner = expr.arguments[0].kind == Kind::Column ? ownerOf(expr.arguments[0]) : std::nullopt;
            if (!owner)
                throw Refusal{expr.offset, "(+) must follow a column of a table in this FROM. Name its table."};
            marked.insert(*owner);
            return std::move(expr.arguments[0]);
        }
        if (const auto owner = expr.kind == Kind::Column ? ownerOf(expr) : std::nullopt)
            read.insert(*owner);
        for (Expr& argument : expr.arguments)
            argument = unmarked(std::move(argument), marked, read);
        return expr;
    }

    FromItem joined() const {
        std::set<size_t> placed;
        std::optional<FromItem> all;
        while (placed.size() < sides_.size()) {
            const auto ready = [&](size_t i) {
                return !placed.contains(i) && std::ranges::includes(placed, sides_[i].needs) &&
                       (all || sides_[i].on.arguments.empty());
            };
            size_t next = 0;
            while (next < sides_.size() && !ready(next))
                ++next;
            if (next == sides_.size())
                throw Refusal{select_.where->offset, "These (+) marks make tables optional to each other."};
            placed.insert(next);
            const FromItem& item = select_.from[next];
            const bool optional = !sides_[next].on.arguments.empty();
            all = !all ? item
                       : FromItem{.sides = {std::move(*all), item},
                                  .join = optional ? JoinKind::Left : JoinKind::Inner,
                                  .on = sides_[next].on,
                                  .offset = item.offset};
        }
        return std::move(*all);
    }

    const Select& select_;
    const Schema& schema_;
    std::vector<Side> sides_;
};

} // namespace

bool isRownum(const Expr& expr) {
    return expr.kind == Kind::Column && expr.qualifier.empty() && expr.text == "rownum";
}

std::optional<Select> withoutOracleForms(const Select& select, const Schema& schema) {
    if (!select.where || select.from.empty())
        return std::nullopt;
    if (contains(*select.where, isMark))
        return MarkedJoins(select, schema).rewrite();
    const bool reshapes =
        select.distinct || !select.order.empty() || !select.groupBy.empty() ||
        std::ranges::any_of(select.items, [](const SelectItem& item) { return contains(item.value, isGrouping); });
    if (!reshapes || !contains(*select.where, isRownum) || select.from.size() > 1 || !select.from[0].sides.empty())
        return std::nullopt;
    const Select rows{
        .items = {{{.kind = Kind::Star}}}, .from = select.from, .where = select.where, .offset = select.offset};
    Select result = select;
    result.from = {{.alias = exposedName(select.from[0]),
                    .select = std::make_shared<const Select>(rows),
                    .offset = select.offset}};
    result.where.reset();
    return result;
}

} // namespace rowsmith::query
