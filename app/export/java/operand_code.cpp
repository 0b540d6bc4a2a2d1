#include "app/export/java/expression_code.h"
#include "app/export/java/spelling.h"
#include "engine/sql/evaluator.h"
#include "model/temporal.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace rowsmith::javagen {
namespace {

using query::Expr;

[[noreturn]] void refuse(const Operand& operand) {
    throw Unsupported(fmt::format("it computes {}", operand.text));
}

void addConditions(const query::FromItem& item, std::vector<const Expr*>& all) {
    if (item.on)
        all.push_back(&*item.on);
    for (const query::FromItem& side : item.sides)
        addConditions(side, all);
}

/// Those outside subqueries.
std::vector<const Expr*> expressionsOf(const query::Select& select) {
    std::vector<const Expr*> all(select.items.size());
    std::ranges::transform(select.items, all.begin(), [](const query::SelectItem& item) { return &item.value; });
    for (const std::vector<Expr>& row : select.values) {
        for (const Expr& value : row)
            all.push_back(&value);
    }
    for (const auto* clause : {&select.where, &select.having, &select.limit, &select.skip}) {
        if (*clause)
            all.push_back(&**clause);
    }
    for (const query::FromItem& item : select.from)
        addConditions(item, all);
    return all;
}

/// Whether the operand's SQL has this parameter. Two question marks look alike in the user's text.
bool mentions(const Operand& operand, int parameter) {
    const std::string mark = fmt::format("?{}", parameter + 1);
    for (size_t at = operand.sql.find(mark); at != std::string::npos; at = operand.sql.find(mark, at + 1)) {
        if (const char next = operand.sql[at + mark.size()]; next < '0' || next > '9')
            return true;
    }
    return false;
}

/// The last quoted argument in `sql`, as Java spells it.
std::string lastText(const Operand& operand, std::string_view sql) {
    const size_t start = sql.rfind(", '");
    if (start == std::string_view::npos || !sql.ends_with('\'') || sql.size() < start + 4 || sql.ends_with("'''"))
        refuse(operand);
    return stringLiteral(sql.substr(start + 3, sql.size() - start - 4));
}

} // namespace

/// Links cannot say that two columns of one use are equal, whether outright or through a third.
bool ExpressionCode::isDescribed() const {
    std::map<ColumnRef, std::set<ColumnRef>> classes;
    const auto unite = [&](const Expr& left, const Expr& right) {
        const auto one = findColumn(left);
        const auto other = findColumn(right);
        if (!one || !other)
            return;
        std::set<ColumnRef> all{*one, *other};
        for (const ColumnRef side : {*one, *other})
            all.insert(classes[side].begin(), classes[side].end());
        for (const ColumnRef member : all)
            classes[member] = all;
    };
    for (const Expr* root : expressionsOf(parsed_.select)) {
        findWithin(*root, [&](const Expr& each) {
            if ((each.kind != Expr::Kind::Compare && each.kind != Expr::Kind::Any) || each.arguments.size() != 2)
                return false;
            const Expr& left = each.arguments[0];
            const Expr& right = each.arguments[1];
            unite(left, right);
            for (size_t i = 0;
                 left.kind == Expr::Kind::Row && i < std::min(left.arguments.size(), right.arguments.size()); ++i)
                unite(left.arguments[i], right.arguments[i]);
            return false;
        });
    }
    return statement_.fullyDescribed && std::ranges::none_of(classes, [](const auto& entry) {
               return std::ranges::any_of(
                   entry.second, [&](ColumnRef other) { return other.use == entry.first.use && other != entry.first; });
           });
}

/// What is the same at two instants is a constant, and what is each instant itself is the present time.
std::string ExpressionCode::fixedOperand(const Operand& operand, const Type& type) const {
    constexpr std::array instants{int64_t{1'000'000'000} * microsPerSecond, int64_t{1'700'000'007} * microsPerSecond};
    const auto valueAt = [&](int64_t now) {
        const BoundStatement alone{.operands = {operand}};
        Evaluator evaluator(schema_, alone);
        evaluator.setParameters({}, now);
        return evaluator.operands().front();
    };
    const Value one = valueAt(instants[0]);
    const Value other = valueAt(instants[1]);
    if (one == other)
        return literal(one, type);
    if (type.kind != TypeKind::Timestamp || one != Value(formatTemporal(instants[0], type.kind)) ||
        other != Value(formatTemporal(instants[1], type.kind)))
        refuse(operand);
    return "Instant.now().truncatedTo(ChronoUnit.MICROS)";
}

/// The binder keeps only an operand's text, so its expression is found again by that.
std::string ExpressionCode::computedOperand(const Operand& operand, const Type& type) const {
    const auto foreign = [&](const Expr& each) {
        return each.kind == Expr::Kind::Column ||
               (each.kind == Expr::Kind::Parameter && !mentions(operand, each.number));
    };
    // What `column = column - x` adds has the text "-x".
    for (const size_t sign : {0, 1}) {
        const std::string_view text = std::string_view(operand.text).substr(operand.text.starts_with('-') ? sign : 0);
        std::optional<Typed> found;
        for (const Expr* root : expressionsOf(parsed_.select)) {
            const Expr* expr =
                findWithin(*root, [&](const Expr& each) { return each.written == text && !findWithin(each, foreign); });
            if (expr && !found)
                found = value(*expr, type);
        }
        for (int index = 0; !found && index < std::ssize(parameters_); ++index) {
            if (!text.empty() && mentions(operand, index) &&
                (text == "?" || text.substr(1) == statement_.parameters[index].name))
                found = parameter(index);
        }
        if (!found)
            continue;
        if (found->type && !sameFamily(*found->type, type))
            refuse(operand);
        const std::string code = sign > 0 ? fmt::format("Sql.minus(0L, {})", found->code) : found->code;
        return code.starts_with("Sql.") ? fmt::format("Sql.valueOf({})", code) : code;
    }
    refuse(operand);
}

std::string ExpressionCode::operand(const Operand& operand, const Type& type) const {
    if (operand.constant)
        return literal(*operand.constant, type);
    if (operand.parameter) {
        const Type& own = statement_.parameters[*operand.parameter].type;
        if (typeOf(own.kind) != typeOf(type.kind) && !sameFamily(own, type))
            throw Unsupported(
                fmt::format("it takes {} both as a {} and as a {}", operand.text, typeName(own), typeName(type)));
        return parameter(*operand.parameter).code;
    }
    const std::string_view sql = operand.sql;
    if (sql.find('?') == std::string_view::npos)
        return fixedOperand(operand, type);
    std::string code = computedOperand(operand, type);
    // The binder wraps a LIKE pattern, to take its start or to take out its escapes.
    if (sql.starts_with("rs_pattern_start("))
        return fmt::format("Sql.piecesOf(Sql.unescaped({}, {}))[0]", code,
                           lastText(operand, sql.substr(0, sql.size() - 1)));
    if (constexpr std::string_view end = ", '%')"; sql.starts_with("replace(") && sql.ends_with(end))
        return fmt::format("Sql.unescaped({}, {})", code, lastText(operand, sql.substr(0, sql.size() - end.size())));
    return code;
}

} // namespace rowsmith::javagen
