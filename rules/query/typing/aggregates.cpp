#include "rules/query/syntax/tree.h"
#include "rules/query/typing/operators.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::query {
namespace {

using enum TypeKind;
using Form = Term::Form;

bool among(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
}

bool joinsTexts(std::string_view name) {
    return among(name, {"string_agg", "group_concat", "listagg"});
}

bool measuresSpread(std::string_view name) {
    return among(name, {"stddev", "stddev_samp", "stddev_pop", "std", "stdev", "stdevp", "variance", "var_samp",
                        "var_pop", "var", "varp"});
}

std::string over(std::string_view function, const Term& term, const Aggregation& how) {
    return fmt::format("{}({}){}", function,
                       how.distinct ? "DISTINCT " + collated(term, Comparing::Equality) : term.sql, how.suffix);
}

Term sum(Typing& typing, Term term, const Aggregation& how) {
    if (term.isInterval())
        return term.derived(over("rs_sum_intervals", term, how), {}, Form::Interval);
    term = typing.asNumber(std::move(term));
    if (typing.in(Dialect::Sqlite))
        term = typing.native(std::move(term));
    // A sum of 64-bit integers can pass their range, and only SQL Server and SQLite then fail.
    if (term.is(Decimal) || (term.is(BigInt) && !typing.in(Dialect::SqlServer) && !typing.in(Dialect::Sqlite)))
        return term.derived(over("rs_sum", term, how),
                            decimalType(term.scale(), typing.in(Dialect::SqlServer) ? 38 : 0));
    return term.derived(over("sum", term, how), {term.isInteger() ? BigInt : Double}, term.form);
}

Term average(Typing& typing, Term term, const Aggregation& how) {
    if (!term.isInterval())
        term = typing.asNumber(std::move(term));
    if (typing.in(Dialect::Sqlite) || term.is(Double) || term.form == Form::Dynamic)
        return term.derived(over("avg", typing.native(term), how), {Double});
    const Term count = typed("nullif(" + over("count", term, how) + ", 0)", BigInt);
    Term total = sum(typing, term, how);
    if (term.isInterval())
        return timeArithmetic(typing, "/", total, count);
    if (typing.in(Dialect::SqlServer) && total.is(Decimal)) {
        const int scale = std::max(total.scale(), 6);
        return total.derived(fmt::format("rs_divide({}, {}, {})", total.sql, count.sql, scale), decimalType(scale, 38));
    }
    return arithmetic(typing, "/", typing.in(Dialect::SqlServer) ? total : typing.as(total, Decimal), count);
}

Term joinedTexts(Typing& typing, FunctionCall call, const Aggregation& how) {
    std::vector<Term>& arguments = call.arguments;
    Term separator = constantTerm(call.name == "listagg" ? "" : ",", {Text});
    if (arguments.size() > 1 && !(call.name == "group_concat" && typing.in(Dialect::MySql))) {
        separator = typing.as(std::move(arguments.back()), Text);
        arguments.pop_back();
    }
    const Term text = arguments.size() > 1 ? concatenation(typing, arguments, false) : typing.as(arguments[0], Text);
    const std::string equality = how.distinct ? sqlLiteral(Ordering{.collation = text.collation}.name()) : "NULL";
    return text.derived(
        fmt::format("rs_join({}, {}, {}{}){}", text.sql, separator.sql, equality, how.order, how.suffix), {Text});
}

Term spread(Typing& typing, const FunctionCall& call, const Aggregation& how) {
    const std::string& name = call.name;
    const bool population = name.ends_with("_pop") || name == "stdevp" || name == "varp" ||
                            (typing.in(Dialect::MySql) && !name.ends_with("_samp"));
    const std::string variance =
        over(population ? "rs_variance_of_all" : "rs_variance_of_sample", typing.as(call.arguments[0], Double), how);
    return typed(name.starts_with("std") ? "sqrt(" + variance + ")" : variance, Double);
}

Term windowFunction(Typing& typing, FunctionCall call, const Aggregation& how) {
    std::vector<Term>& arguments = call.arguments;
    const bool neighbour = call.name == "lag" || call.name == "lead";
    Term model = typed("", call.name == "percent_rank" || call.name == "cume_dist" ? Double : BigInt);
    if (neighbour || call.name.ends_with("_value")) {
        call.expect(call.name == "nth_value" ? 2 : 1, neighbour ? 3 : call.name == "nth_value" ? 2 : 1);
        std::array values{arguments[0], arguments.size() == 3 ? arguments[2] : typing.null()};
        model = typing.closed(typing.unify(values, Typing::Purpose::Result));
        arguments[0] = values[0];
        if (arguments.size() > 1)
            arguments[1] = typing.as(arguments[1], BigInt);
        if (arguments.size() > 2)
            arguments[2] = values[1];
    } else {
        call.expect(call.name == "ntile" ? 1 : 0, call.name == "ntile" ? 1 : 0);
        for (Term& argument : arguments)
            argument = typing.as(argument, BigInt);
    }
    std::string list;
    for (const Term& argument : arguments)
        list += (list.empty() ? "" : ", ") + argument.sql;
    return model.derived(fmt::format("{}({}){}", call.name, list, how.suffix), model.type, model.form);
}

} // namespace

bool isAggregate(std::string_view function, size_t argumentCount) {
    return among(function,
                 {"count", "count_big", "sum", "total", "avg", "bool_and", "bool_or", "every", "any_value"}) ||
           (among(function, {"min", "max"}) && argumentCount < 2) || joinsTexts(function) || measuresSpread(function);
}

bool isWindowFunction(std::string_view function) {
    return among(function, {"row_number", "rank", "dense_rank", "percent_rank", "cume_dist", "ntile", "lag", "lead",
                            "first_value", "last_value", "nth_value"});
}

Term callAggregate(Typing& typing, FunctionCall call, const Aggregation& how) {
    const std::string name = call.name;
    if (isWindowFunction(name))
        return windowFunction(typing, std::move(call), how);
    if (name.starts_with("count") && call.arguments.empty())
        return typed("count(*)" + how.suffix, BigInt);
    if (joinsTexts(name)) {
        call.expect(1, typing.in(Dialect::MySql) ? 100 : 2);
        return joinedTexts(typing, std::move(call), how);
    }
    call.expect(1, 1);
    Term term = std::move(call.arguments[0]);
    if (name == "sum")
        return sum(typing, std::move(term), how);
    if (name == "avg")
        return average(typing, std::move(term), how);
    if (name == "total")
        return typed(over("total", typing.native(typing.asNumber(term)), how), Double);
    if (measuresSpread(name))
        return spread(typing, {name, {term}}, how);
    term = typing.closed(std::move(term));
    if (name.starts_with("count"))
        return typed(over("count", term, how), BigInt);
    if (among(name, {"bool_and", "bool_or", "every"}))
        term = typing.as(std::move(term), Boolean);
    // MySQL's MIN and MAX take an enum as text.
    if (typing.in(Dialect::MySql))
        term.type.labels.clear();
    Term extreme = term.derived(fmt::format("{}({}){}", name == "max" || name == "bool_or" ? "max" : "min",
                                            collated(term, Comparing::Order), how.suffix),
                                term.type, term.form);
    extreme.oracleTimestamp = term.oracleTimestamp;
    return typing.in(Dialect::Sqlite) && extreme.isText() ? typed(extreme.sql, Text) : extreme;
}

} // namespace rowsmith::query
