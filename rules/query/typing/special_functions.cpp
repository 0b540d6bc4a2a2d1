#include "rules/query/typing/function_table.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::query {
namespace {

using enum TypeKind;
using Form = Term::Form;
using Purpose = Typing::Purpose;

constexpr size_t mostArguments = 100;

Term like(const Term& model, std::string sql) {
    Term result = model.derived(std::move(sql), model.type, model.form);
    result.oracleTimestamp = model.oracleTimestamp;
    if (model.isNull())
        result.constant = Value();
    return result;
}

Term coalesce(Typing& typing, FunctionCall& call) {
    call.expect(1, mostArguments);
    // MySQL's ISNULL is a test.
    if (call.arguments.size() == 1)
        return call.name == "isnull" ? typed("(" + call.arguments[0].sql + " IS NULL)", Boolean) : call.arguments[0];
    const Term model = typing.unify(call.arguments, Purpose::Result);
    std::string list;
    for (const Term& argument : call.arguments)
        list += (list.empty() ? "" : ", ") + argument.sql;
    return like(model, "coalesce(" + list + ")");
}

Term nullIf(Typing& typing, FunctionCall& call) {
    call.expect(2, 2);
    std::vector<Term> compared = call.arguments;
    const Term model = typing.unify(compared, Purpose::Comparison);
    const Term value = call.arguments[0].isOpen() ? compared[0] : call.arguments[0];
    return like(value.derived("", value.type, value.form),
                fmt::format("CASE WHEN {}{} = {} THEN NULL ELSE {} END", compared[0].sql,
                            collateClause(model, Comparing::Equality), compared[1].sql, value.sql));
}

Term ifNotNull(Typing& typing, FunctionCall& call) {
    call.expect(3, 3);
    const Term model = typing.unify(std::span(call.arguments).subspan(1), Purpose::Result);
    return like(model, fmt::format("iif({} NOT NULL, {}, {})", call.arguments[0].sql, call.arguments[1].sql,
                                   call.arguments[2].sql));
}

Term extreme(Typing& typing, FunctionCall& call) {
    call.expect(1, mostArguments);
    Term model = typing.unify(call.arguments, Purpose::Result);
    const bool skipsNulls = typing.likePostgreSql() || typing.in(Dialect::SqlServer);
    std::string list;
    for (const Term& argument : call.arguments) {
        std::string sql = argument.sql;
        if (skipsNulls && !argument.constant) {
            // Any other argument can stand in for a NULL without changing the outcome.
            for (const Term& other : call.arguments)
                sql += ", " + other.sql;
            sql = fmt::format("coalesce({})", sql);
        }
        if (!skipsNulls || !argument.isNull())
            list += (list.empty() ? "" : ", ") + sql + collateClause(model, Comparing::Order);
    }
    // With one argument SQLite would take it for the aggregate.
    return like(model,
                list.empty() ? "NULL" : fmt::format("{0}({1}, {1})", call.name == "least" ? "min" : "max", list));
}

Term concat(Typing& typing, FunctionCall& call) {
    call.expect(1, mostArguments);
    return concatenation(typing, std::move(call.arguments), !typing.in(Dialect::MySql));
}

Term absolute(Typing& typing, FunctionCall& call) {
    call.expect(1, 1);
    const Term number = typing.asNumber(call.arguments[0]);
    return like(number, fmt::format(fmt::runtime(number.is(Decimal) ? "ltrim({}, '-')" : "abs({})"), number.sql));
}

Term modulo(Typing& typing, FunctionCall& call) {
    call.expect(2, 2);
    return arithmetic(typing, call.name == "mod" ? "%" : "div", call.arguments[0], call.arguments[1]);
}

Term truncatedTime(Typing& typing, FunctionCall& call) {
    const Term unit = call.arguments.size() > 1 ? typing.as(call.arguments[1], Text) : constantTerm("dd", {Text});
    if (call.name != "trunc")
        refuse(call.arguments[0], "Rounding a time cannot be run. Use TRUNC.");
    return typed(fmt::format("rs_truncate({}, {})", unit.sql, call.arguments[0].sql), Timestamp);
}

Term roundNumber(Typing& typing, FunctionCall& call) {
    const std::string& name = call.name;
    const bool whole = name == "floor" || name.starts_with("ceil");
    call.expect(1, whole ? 1 : name == "round" && typing.in(Dialect::SqlServer) ? 3 : 2);
    if (call.arguments[0].isTemporal())
        return truncatedTime(typing, call);
    const Term number = typing.asNumber(call.arguments[0]);
    const Term digits = call.arguments.size() > 1 ? typing.as(call.arguments[1], BigInt) : constantTerm(0, {Integer});
    const bool cuts = name.starts_with("trunc") || (call.arguments.size() == 3 && call.arguments[2].sql != "0");
    const Rounding rounding = whole  ? name == "floor" ? Rounding::Down : Rounding::Up
                              : cuts ? Rounding::TowardZero
                                     : Rounding::HalfAway;
    const auto sql = [&](std::string_view function) {
        return fmt::format("{}({}, {}, {})", function, number.sql, digits.sql, static_cast<int>(rounding));
    };
    if (!number.isExact())
        return typed(sql("rs_round_double"), Double);
    if (number.isInteger() && !typing.in(Dialect::PostgreSql))
        return typed(castSql(fmt::format("rs_round({}, 0, 1)", sql("rs_round")), BigInt), BigInt);
    Type type = decimalType(
        digits.constantInteger() ? static_cast<int>(std::clamp<int64_t>(*digits.constantInteger(), 0, 1000)) : -1,
        number.type.precision);
    if (typing.in(Dialect::SqlServer) && !whole)
        type = number.type;
    return number.derived(sql("rs_round"), type);
}

Term extract(Typing& typing, FunctionCall& call) {
    call.expect(2, 2);
    const Term field = typing.as(call.arguments[0], Text);
    const Term time = call.arguments[1].isInterval() ? call.arguments[1] : typing.asTemporal(call.arguments[1]);
    const std::string name = field.constantText() ? asciiLower(*field.constantText()) : "";
    const auto part = [&](const std::string& which) {
        return fmt::format("{}({}, {})", time.isInterval() ? "rs_extract_interval" : "rs_extract", which, time.sql);
    };
    if (call.name == "datename")
        return typed(name.starts_with("mo") || name == "mm" || name == "m" ? "rs_format_percent(" + time.sql + ", '%M')"
                     : name == "weekday" || name == "dw"                   ? "rs_format_percent(" + time.sql + ", '%W')"
                                                                           : "CAST(" + part(field.sql) + " AS TEXT)",
                     Text);
    const bool exact = typing.likePostgreSql() || typing.in(Dialect::Oracle);
    Term result = typed(part(field.sql), BigInt);
    if (name == "epoch" || (exact && name.starts_with("second"))) {
        result = result.derived(
            fmt::format("rs_multiply({}, '0.000001')", part(name == "epoch" ? "'epoch'" : "'microsecond'")),
            decimalType(6));
    } else if (exact && name.starts_with("millisecond")) {
        result = result.derived(fmt::format("rs_multiply({}, '0.001')", part("'microsecond'")), decimalType(3));
    } else if (!exact && (name.starts_with("mic") || name == "mcs" || name.starts_with("mil") || name == "ms")) {
        result.sql = fmt::format("({} % {})", result.sql, name.starts_with("mic") || name == "mcs" ? 1'000'000 : 1'000);
    }
    if (!typing.in(Dialect::PostgreSql))
        return result;
    return typing.as(std::move(result), call.name == "date_part" ? Double : Decimal);
}

Term addToTime(Typing& typing, FunctionCall& call) {
    std::vector<Term>& arguments = call.arguments;
    if (call.name == "dateadd" || call.name == "timestampadd") {
        call.expect(3, 3);
        return timeArithmetic(typing, "+", typing.asTemporal(arguments[2]),
                              intervalOf(typing, arguments[1], arguments[0]));
    }
    call.expect(2, 2);
    const Term by =
        arguments[1].isInterval() ? arguments[1] : intervalOf(typing, arguments[1], constantTerm("day", {Text}));
    return timeArithmetic(typing, call.name.find("sub") == std::string::npos ? "+" : "-",
                          typing.asTemporal(arguments[0]), by);
}

Term interval(Typing& typing, FunctionCall& call) {
    call.expect(2, 2);
    return intervalOf(typing, call.arguments[0], typing.as(call.arguments[1], Text));
}

Term toText(Typing& typing, FunctionCall& call) {
    call.expect(1, 2);
    const Term value = typing.refreshed(call.arguments[0]);
    if (call.arguments.size() == 1 && !value.isTemporal())
        return typing.as(value, Text);
    if (call.arguments.size() == 1 || value.isNumber() || value.isInterval())
        refuse(value, "TO_CHAR can be run on a time with a format, or on a number without one.");
    return typed(
        fmt::format("rs_format_picture({}, {})", typing.asTemporal(value).sql, typing.as(call.arguments[1], Text).sql),
        Text);
}

Term timeZone(Typing& typing, FunctionCall& call) {
    call.expect(2, 2);
    const Term time = typing.as(call.arguments[1], Timestamp);
    const bool zoned = time.type.zoned;
    return time.derived(
        fmt::format("rs_time_zone({}, {}, {:d})", time.sql, typing.as(call.arguments[0], Text).sql, zoned),
        {.kind = Timestamp, .zoned = !zoned});
}

Term byteLength(Typing& typing, FunctionCall& call) {
    call.expect(1, 1);
    return typed("length(" + typing.as(call.arguments[0], Binary).sql + ")", BigInt);
}

constexpr SpecialFunction table[]{
    {"coalesce ifnull isnull nvl", coalesce},
    {"nullif", nullIf},
    {"nvl2", ifNotNull},
    {"greatest least", extreme},
    {"concat", concat},
    {"abs", absolute},
    {"mod div", modulo},
    {"round trunc truncate floor ceil ceiling", roundNumber},
    {"extract date_part datepart datename", extract},
    {"dateadd timestampadd date_add date_sub adddate subdate", addToTime},
    {"numtodsinterval numtoyminterval", interval},
    {"to_char", toText},
    {"timezone", timeZone},
    {"datalength", byteLength},
};

} // namespace

std::span<const SpecialFunction> specialFunctions() {
    return table;
}

} // namespace rowsmith::query
