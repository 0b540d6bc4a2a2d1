#include "rules/query/typing/operators.h"

#include <fmt/core.h>

namespace rowsmith::query {
namespace {

using enum TypeKind;
using Form = Term::Form;

/// Whether an interval that intervalOf made is of whole days, so that MySQL keeps a date a date.
bool inWholeDays(const Term& interval) {
    return interval.type.kind == Date;
}

Term shifted(Typing& typing, const Term& time, const Term& interval, bool backwards) {
    const std::string by = backwards ? "rs_scale_interval(" + interval.sql + ", -1)" : interval.sql;
    Term result =
        time.derived(fmt::format("rs_shift({}, {})", time.sql, by), {.kind = Timestamp, .zoned = time.type.zoned});
    result.oracleTimestamp = time.oracleTimestamp;
    if (time.is(Time) || (time.is(Date) && !typing.likePostgreSql() && inWholeDays(interval)))
        return typing.as(std::move(result), time.type.kind);
    return result;
}

Term difference(Typing& typing, const Term& later, const Term& earlier) {
    const std::string micros = fmt::format("(rs_micros({}) - rs_micros({}))", later.sql, earlier.sql);
    if (typing.in(Dialect::MySql) || typing.in(Dialect::SqlServer))
        refuse(later, "Subtracting one time from another cannot be run. Use DATEDIFF.");
    if (later.is(Date) && earlier.is(Date))
        return later.derived("(" + micros + " / 86400000000)", {Integer});
    if (typing.in(Dialect::Oracle) && !later.oracleTimestamp && !earlier.oracleTimestamp)
        return later.derived("rs_divide(" + micros + ", 86400000000, -1)", decimalType(-1));
    return later.derived("rs_interval_between(" + micros + ")", {}, Form::Interval);
}

Term intervalArithmetic(Typing& typing, std::string_view name, Term left, Term right) {
    if (name == "*" && !left.isInterval())
        std::swap(left, right);
    if (name == "*" || (name == "/" && left.isInterval())) {
        const std::string factor = typing.as(std::move(right), Double).sql;
        return left.derived(
            fmt::format("rs_scale_interval({}, {})", left.sql, name == "*" ? factor : "1 / rs_nonzero(" + factor + ")"),
            {}, Form::Interval);
    }
    if (name != "+" && name != "-")
        refuse(left, fmt::format("The operator {} does not take an interval.", name));
    right = typing.asInterval(std::move(right));
    left = typing.asInterval(std::move(left));
    return left.derived(fmt::format("rs_add_intervals({}, {})", left.sql,
                                    name == "-" ? unaryOperation(typing, "-", right).sql : right.sql),
                        {}, Form::Interval);
}

} // namespace

Term intervalOf(Typing& typing, Term count, const Term& unit) {
    count = typing.asNumber(std::move(count), typed("", Integer));
    const std::string name = unit.constantText() ? asciiLower(*unit.constantText()) : "";
    const bool days = name.starts_with('d') || name.starts_with('w') || name.starts_with("mo") || name == "mm" ||
                      name == "m" || name.starts_with('q') || name.starts_with('y');
    if (typing.in(Dialect::SqlServer) || (typing.in(Dialect::MySql) && name != "second"))
        count = typing.as(std::move(count), BigInt);
    return count.derived(fmt::format("rs_interval({}, {})", count.sql, unit.sql), {days ? Date : Text}, Form::Interval);
}

Term timeArithmetic(Typing& typing, std::string_view name, Term left, Term right) {
    const bool adds = name == "+";
    if (adds && !left.isTemporal() && (right.isTemporal() || left.isInterval()) && !right.isInterval())
        std::swap(left, right);
    if (!left.isTemporal() && (adds || name == "-") && (left.isOpen() || left.isText()))
        left = typing.asTemporal(std::move(left));
    if (!left.isTemporal())
        return intervalArithmetic(typing, name, std::move(left), std::move(right));
    if (!adds && name != "-")
        refuse(left, fmt::format("The operator {} does not take a {}.", name, left.typeWords()));
    if (right.isOpen() && right.parameter) {
        const bool days = left.is(Date) || !typing.likePostgreSql();
        right = days ? typing.as(std::move(right), Integer) : typing.asInterval(std::move(right));
    } else if (right.isOpen() || right.isText()) {
        const bool time = !adds && (!right.constantText() || readTime(*right.constantText(), left.type.kind));
        right = time ? typing.as(std::move(right), left.type.kind) : typing.asInterval(std::move(right));
    }
    if (right.isInterval())
        return shifted(typing, left, right, !adds);
    if (adds && left.is(Date) && right.is(Time))
        return left.derived(fmt::format("({} || ' ' || {})", left.sql, right.sql), {Timestamp});
    if (!adds && right.isTemporal() && left.is(Time) == right.is(Time))
        return difference(typing, left, right);
    if (!right.isNumber() || left.is(Time) || typing.in(Dialect::MySql))
        refuse(left,
               fmt::format("{} {} {} cannot be run. Use an INTERVAL.", left.typeWords(), name, right.typeWords()));
    const Term days = right.derived("rs_interval(" + right.sql + ", 'day')", {}, Form::Interval);
    Term result = shifted(typing, left, days, !adds);
    // Oracle's DATE counts whole seconds, so 1/24 of a day is an hour.
    if (typing.in(Dialect::Oracle))
        return result.derived("rs_truncate('second', rs_shift(" + result.sql + ", '00:00:00.5'))", {Timestamp});
    return typing.as(std::move(result), left.type.kind);
}

} // namespace rowsmith::query
