#include "app/export/java/expression_code.h"

#include "app/export/java/spelling.h"
#include "model/decimal.h"
#include "model/wording.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace rowsmith::javagen {
namespace {

using query::Expr;
using Kind = Expr::Kind;

[[noreturn]] void refuse(const Expr& expr) {
    throw Unsupported(expr.select ? "it has a subquery" : fmt::format("it computes {}", expr.written));
}

std::string callOf(std::string_view function, const std::vector<std::string>& arguments) {
    return fmt::format("Sql.{}({})", function, joined(arguments));
}

std::vector<std::string> codesOf(const std::vector<Typed>& values) {
    std::vector<std::string> codes(values.size());
    std::ranges::transform(values, codes.begin(), &Typed::code);
    return codes;
}

std::vector<const Expr*> argumentsOf(const Expr& expr) {
    std::vector<const Expr*> all(expr.arguments.size());
    std::ranges::transform(expr.arguments, all.begin(), [](const Expr& each) { return &each; });
    return all;
}

bool is(const Typed& value, TypeKind kind) {
    return value.type && value.type->kind == kind;
}

/// The type that holds any of the numbers.
Type widest(const std::vector<Typed>& numbers) {
    for (const TypeKind kind : {TypeKind::Double, TypeKind::Decimal}) {
        if (std::ranges::any_of(numbers, [&](const Typed& each) { return is(each, kind); }))
            return {kind};
    }
    return {TypeKind::BigInt};
}

/// Each database has rules of its own for texts of two collations.
std::optional<Collation> sharedCollation(const std::vector<Typed>& values) {
    std::optional<Collation> shared;
    for (const Typed& value : values) {
        if (shared && value.collation &&
            (!shared->sameEquality(*value.collation) || shared->linguistic != value.collation->linguistic))
            throw Unsupported("it mixes texts of two collations");
        shared = shared ? shared : value.collation;
    }
    return shared;
}

} // namespace

bool sameFamily(const Type& one, const Type& other) {
    return one.kind == other.kind || (one.isNumber() && other.isNumber());
}

const Expr* findWithin(const Expr& expr, const std::function<bool(const Expr&)>& test) {
    const Expr* found = test(expr) ? &expr : nullptr;
    for (size_t i = 0; !found && i < expr.arguments.size(); ++i)
        found = findWithin(expr.arguments[i], test);
    return found;
}

std::string Typed::columnCode() const {
    if (isColumn)
        return code + ".type()";
    return collation && (collation->folds() || collation->linguistic) ? columnText({.collation = *collation})
                                                                      : "Sql.PLAIN";
}

std::optional<ColumnRef> ExpressionCode::findColumn(const Expr& expr) const {
    std::optional<ColumnRef> found;
    for (int use = 0; expr.kind == Kind::Column && use < std::ssize(uses_); ++use) {
        const auto column = schema_.tables[statement_.uses[use].table].findColumn(expr.text);
        if (!column || (!expr.qualifier.empty() && !sameName(expr.qualifier, statement_.uses[use].alias)))
            continue;
        if (found)
            throw Unsupported(fmt::format("two of its tables have a column {}", expr.text));
        found = {use, *column};
    }
    return found;
}

Typed ExpressionCode::column(ColumnRef column) const {
    const Column& declared = schema_.tables[statement_.uses[column.use].table].column(column.column);
    return {fmt::format("{}.column({})", uses_[column.use], stringLiteral(declared.name)), declared.type,
            declared.type.kind == TypeKind::Text ? std::optional(declared.collation) : std::nullopt, true};
}

Typed ExpressionCode::ordered(Typed value) const {
    if (value.type && !value.type->labels.empty())
        throw Unsupported("it orders an enum");
    if (is(value, TypeKind::Text) && !value.collation && (in(Dialect::MySql) || in(Dialect::SqlServer)))
        throw Unsupported("it orders texts that come from no column");
    return value;
}

Typed ExpressionCode::constant(const Expr& expr, const std::optional<Type>& beside) const {
    Type type{TypeKind::Text};
    if (expr.kind == Kind::Boolean || (expr.kind == Kind::Number && beside && beside->kind == TypeKind::Boolean))
        type = {TypeKind::Boolean};
    else if (expr.kind == Kind::Number && expr.text.find_first_of("eE") != std::string::npos)
        type = {TypeKind::Double};
    else if (expr.kind == Kind::Number)
        type = {expr.text.find('.') == std::string::npos && fitValue(expr.text, {TypeKind::BigInt})
                    ? TypeKind::BigInt
                    : TypeKind::Decimal};
    else if (expr.kind == Kind::Blob)
        return {literal(Blob{expr.text}, {TypeKind::Binary}), Type{TypeKind::Binary}};
    else if (beside && (beside->isTemporal() || beside->kind == TypeKind::Uuid))
        type = {beside->kind};
    // SQLite compares a time as the text that it is, and to Oracle an empty text is NULL.
    if ((in(Dialect::Sqlite) && expr.kind == Kind::String && fitValue(expr.text, type) != Value(expr.text)) ||
        (in(Dialect::Oracle) && expr.text.empty()))
        refuse(expr);
    if (type.kind == TypeKind::Decimal && Decimal::parse(expr.text))
        return {fmt::format("new BigDecimal({})", stringLiteral(expr.text)), type};
    return {literal(expr.text, type), type};
}

Typed ExpressionCode::parameter(int index) const {
    const Type& type = statement_.parameters.at(index).type;
    const bool emptyIsNull = in(Dialect::Oracle) && type.kind == TypeKind::Text;
    return {emptyIsNull ? fmt::format("(\"\".equals({0}) ? null : {0})", parameters_[index]) : parameters_[index],
            Type{type.kind}};
}

/// Values of one family, in which the literals follow the others.
std::vector<Typed> ExpressionCode::alike(const std::vector<const Expr*>& exprs,
                                         const std::optional<Type>& beside) const {
    std::vector<Typed> values(exprs.size());
    std::optional<Type> leader;
    for (const bool readsRows : {true, false}) {
        for (size_t i = 0; i < exprs.size(); ++i) {
            if (readsRows !=
                (findWithin(*exprs[i], [](const Expr& each) { return each.kind == Kind::Column; }) != nullptr))
                continue;
            values[i] = value(*exprs[i], leader ? leader : beside);
            leader = leader ? leader : values[i].type;
            if (values[i].type && !sameFamily(*leader, *values[i].type))
                throw Unsupported(fmt::format("it converts {}", exprs[i]->written));
        }
    }
    return values;
}

Typed ExpressionCode::derivedText(std::string code, const std::vector<Typed>& parts) const {
    const auto collation = sharedCollation(parts);
    if (collation && collation->padSpace && !in(Dialect::MySql) && !in(Dialect::Sqlite) && !in(Dialect::SqlServer))
        throw Unsupported("it computes with a padded text");
    return {std::move(code), Type{TypeKind::Text}, in(Dialect::Sqlite) ? Collation{} : collation};
}

/// The type of a value that is one of the results, which it brings to that type.
Typed ExpressionCode::choice(std::vector<Typed>& results) const {
    const auto typed = std::ranges::find_if(results, [](const Typed& each) { return each.type.has_value(); });
    if (typed == results.end())
        return {};
    if (is(*typed, TypeKind::Text)) {
        std::ranges::for_each(results, [](const Typed& each) {
            if (each.type && !each.type->labels.empty())
                throw Unsupported("it computes with an enum");
        });
        return derivedText("", results);
    }
    if (!typed->type->isNumber())
        return {"", typed->type};
    const Type type = widest(results);
    for (Typed& result : results) {
        if (type.kind == TypeKind::Double && !is(result, TypeKind::Double))
            result.code = callOf("toDouble", {result.code});
    }
    return {"", type};
}

std::string ExpressionCode::rowComparison(const Expr& left, std::string_view how, const Expr& right) const {
    if (right.kind != Kind::Row || left.arguments.size() != right.arguments.size())
        refuse(right);
    std::string code = comparison(left.arguments.back(), how, right.arguments.back());
    for (size_t i = left.arguments.size() - 1; i-- > 0;) {
        const auto compared = [&](std::string_view way) {
            return comparison(left.arguments[i], way, right.arguments[i]);
        };
        if (how == "=" || how == "<>" || how == "is")
            code = callOf(how == "<>" ? "or" : "and", {compared(how), code});
        else
            code = callOf("or", {compared(how.substr(0, 1)), callOf("and", {compared("="), code})});
    }
    return code;
}

std::string ExpressionCode::comparison(const Expr& left, std::string_view how, const Expr& right) const {
    static const std::map<std::string_view, std::string> names{
        {"=", "EQUAL"},          {"is", "EQUAL"},  {"<>", "NOT_EQUAL"},       {"<", "LESS"},
        {"<=", "LESS_OR_EQUAL"}, {">", "GREATER"}, {">=", "GREATER_OR_EQUAL"}};
    if (left.kind == Kind::Row)
        return rowComparison(left, how, right);
    const std::vector<Typed> sides = alike({&left, &right});
    if (is(sides[0], TypeKind::Json) || !names.contains(how))
        refuse(left);
    const Typed both{.type = sides[0].type ? sides[0].type : sides[1].type, .collation = sharedCollation(sides)};
    if (!names.at(how).ends_with("T_EQUAL") && names.at(how) != "EQUAL")
        ordered({.type = sides[1].type, .collation = both.collation});
    if (!both.collation || (how != "=" && how != "<>"))
        ordered(both);
    std::vector<std::string> arguments{sides[0].code, "Op." + names.at(how), sides[1].code};
    if (both.columnCode() != Typed().columnCode())
        arguments.push_back(sides[sides[0].collation ? 0 : 1].columnCode());
    const std::string code = callOf("compare", arguments);
    return how != "is"
               ? code
               : callOf("coalesce",
                        {code, callOf("and", {callOf("isNull", {sides[0].code}), callOf("isNull", {sides[1].code})})});
}

std::string ExpressionCode::like(const Expr& expr) const {
    const std::vector<Typed> sides = alike({expr.arguments.data(), &expr.arguments[1]});
    const bool escapes = expr.arguments.size() > 2;
    // SQL Server has sets in brackets, and rules of its own for trailing spaces.
    if (!is(sides[0], TypeKind::Text) || !sides[0].collation || in(Dialect::SqlServer) ||
        (escapes && expr.arguments[2].kind != Kind::String))
        refuse(expr);
    Collation folding = derivedText("", sides).collation.value();
    if (in(Dialect::Sqlite))
        folding.letterCase = Collation::Case::AsciiBlind;
    else if (expr.text == "ilike")
        folding.letterCase = Collation::Case::Blind;
    folding.linguistic = folding.padSpace = false;
    const char* usualEscape = in(Dialect::Sqlite) || in(Dialect::Oracle) ? "" : "\\";
    return callOf("like", {sides[0].code, sides[1].code, stringLiteral(escapes ? expr.arguments[2].text : usualEscape),
                           Typed{.collation = folding}.columnCode()});
}

std::string ExpressionCode::condition(const Expr& expr) const {
    const std::vector<Expr>& arguments = expr.arguments;
    std::vector<std::string> parts;
    if (expr.select)
        refuse(expr);
    switch (expr.kind) {
    case Kind::Compare:
        return comparison(arguments[0], expr.text, arguments[1]);
    case Kind::And:
    case Kind::Or:
        for (const Expr& part : arguments)
            parts.push_back(condition(part));
        return callOf(expr.kind == Kind::And ? "and" : "or", parts);
    case Kind::Not:
        return callOf("not", {condition(arguments[0])});
    case Kind::IsNull:
        return callOf("isNull", {value(arguments[0]).code});
    case Kind::Between:
        return callOf("and",
                      {comparison(arguments[0], ">=", arguments[1]), comparison(arguments[0], "<=", arguments[2])});
    case Kind::Any:
        for (const Expr& other : std::span(arguments).subspan(1))
            parts.push_back(comparison(arguments[0], expr.text, other));
        return callOf("or", parts);
    case Kind::Like:
        return like(expr);
    default:
        const Typed truth = value(expr);
        if (truth.type && !is(truth, TypeKind::Boolean))
            refuse(expr);
        return truth.code;
    }
}

Typed ExpressionCode::concatenation(const Expr& expr, bool skipsNulls) const {
    std::vector<Typed> parts = alike(argumentsOf(expr));
    for (Typed& part : parts) {
        if (!is(part, TypeKind::Text))
            refuse(expr);
        if (skipsNulls && !part.code.starts_with('"'))
            part.code = callOf("coalesce", {part.code, "\"\""});
    }
    return derivedText(callOf("concat", codesOf(parts)), parts);
}

Typed ExpressionCode::operation(const Expr& expr, const std::optional<Type>& beside) const {
    if (expr.text == "||")
        return concatenation(expr, in(Dialect::Oracle));
    std::vector<Typed> sides = alike(argumentsOf(expr), beside);
    if (expr.text == "+" && is(sides[0], TypeKind::Text) && (in(Dialect::SqlServer) || in(Dialect::Generic)))
        return concatenation(expr, false);
    const char* function = expr.text == "+"   ? "plus"
                           : expr.text == "-" ? "minus"
                           : expr.text == "*" ? "times"
                                              : nullptr;
    if (!function || std::ranges::any_of(sides, [](const Typed& side) { return side.type && !side.type->isNumber(); }))
        refuse(expr);
    if (sides.size() == 1)
        sides.insert(sides.begin(), {"0L"});
    return {callOf(function, codesOf(sides)), widest(sides)};
}

Typed ExpressionCode::conditional(const Expr& expr, const std::optional<Type>& beside) const {
    const std::vector<Expr>& arguments = expr.arguments;
    const size_t first = expr.kind == Kind::SimpleCase ? 1 : 0;
    std::vector<const Expr*> branches;
    for (size_t i = first + 1; i < arguments.size(); i += 2)
        branches.push_back(&arguments[i]);
    branches.push_back(&arguments.back());
    std::vector<Typed> results = alike(branches, beside);
    Typed result = choice(results);
    result.code = results.back().code;
    for (size_t i = results.size() - 1; i-- > 0;) {
        const Expr& test = arguments[first + 2 * i];
        result.code = callOf(
            "when", {first > 0 ? comparison(arguments[0], "=", test) : condition(test), results[i].code, result.code});
    }
    return result;
}

Typed ExpressionCode::aggregate(const Expr& expr) const {
    const bool distinct = expr.clauses && expr.clauses->distinct;
    if (expr.text == "count" && (expr.arguments.empty() || expr.arguments[0].kind == Kind::Star))
        return {"Sql.count()", Type{TypeKind::BigInt}};
    if (expr.arguments.size() != 1 || (distinct && expr.text != "count"))
        refuse(expr);
    const Typed argument = value(expr.arguments[0]);
    if (expr.text == "count")
        return {distinct ? callOf("countDistinct", {argument.code, argument.columnCode()})
                         : callOf("count", {argument.code}),
                Type{TypeKind::BigInt}};
    if (expr.text == "min" || expr.text == "max")
        return {callOf(expr.text, {argument.code, ordered(argument).columnCode()}), argument.type,
                in(Dialect::Sqlite) && argument.collation ? Collation{} : argument.collation};
    if (!argument.type || !argument.type->isNumber())
        refuse(expr);
    if (expr.text == "sum")
        return {callOf("sum", {argument.code}), argument.type->isInteger() ? Type{TypeKind::BigInt} : *argument.type};
    if (in(Dialect::Sqlite) || is(argument, TypeKind::Double))
        return {callOf("averageAsDouble", {argument.code}), Type{TypeKind::Double}};
    if (in(Dialect::MySql) && (argument.type->isInteger() || argument.type->scale >= 0))
        return {callOf("average", {argument.code, std::to_string(std::max(argument.type->scale, 0) + 4)}),
                Type{TypeKind::Decimal}};
    if (!in(Dialect::PostgreSql) && !in(Dialect::Generic))
        refuse(expr);
    return {callOf("average", {argument.code}), Type{TypeKind::Decimal}};
}

Typed ExpressionCode::call(const Expr& expr, const std::optional<Type>& beside) const {
    const auto among = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::count(names, expr.text) > 0;
    };
    if (expr.clauses && (expr.clauses->filter || expr.clauses->window))
        refuse(expr);
    if (among({"count", "sum", "min", "max", "avg"}))
        return aggregate(expr);
    if (among({"concat"}))
        return concatenation(expr, !in(Dialect::MySql));
    if (among({"coalesce", "ifnull", "nvl"})) {
        std::vector<Typed> results = alike(argumentsOf(expr), beside);
        Typed result = choice(results);
        result.code = callOf("coalesce", codesOf(results));
        return result;
    }
    if (among({"lower", "upper"})) {
        const Typed text = value(expr.arguments.at(0));
        if (is(text, TypeKind::Text))
            return derivedText(
                fmt::format("Sql.changeCase({}, {}, {})", text.code, expr.text == "upper", in(Dialect::Sqlite)),
                {text});
    }
    refuse(expr);
}

Typed ExpressionCode::value(const Expr& expr, const std::optional<Type>& beside) const {
    const auto varies = [](const Expr& each) {
        return each.kind == Kind::Column || each.kind == Kind::Parameter || each.select;
    };
    // The binder has worked out what is fixed, such as the present time or a cast, where a plan could use it.
    if (beside && (expr.kind == Kind::Call || expr.kind == Kind::Cast) && !findWithin(expr, varies)) {
        const auto known = std::ranges::find(statement_.operands, expr.written, &Operand::text);
        if (known != statement_.operands.end())
            return {fixedOperand(*known, *beside), beside};
    }
    switch (expr.kind) {
    case Kind::Null:
        return {"(Object) null"};
    case Kind::Boolean:
    case Kind::Number:
    case Kind::String:
    case Kind::Blob:
        return constant(expr, beside);
    case Kind::Parameter:
        return parameter(expr.number);
    case Kind::Column:
        if (const auto found = findColumn(expr))
            return column(*found);
        refuse(expr);
    case Kind::Operator:
        return operation(expr, beside);
    case Kind::Case:
    case Kind::SimpleCase:
        return conditional(expr, beside);
    case Kind::Call:
        return call(expr, beside);
    case Kind::Compare:
    case Kind::And:
    case Kind::Or:
    case Kind::Not:
    case Kind::IsNull:
    case Kind::Between:
    case Kind::Any:
    case Kind::Like:
        return {condition(expr), Type{TypeKind::Boolean}};
    default:
        refuse(expr);
    }
}

} // namespace rowsmith::javagen
