#include "rules/query/typing/operators.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::query {
namespace {

using enum TypeKind;
using Form = Term::Form;

constexpr int mySqlDivisionDigits = 4;
constexpr int mySqlLargestScale = 30;
constexpr int sqlServerPrecision = 38;
constexpr int sqlServerLeastScale = 6;

/// SQL Server's result type, which gives up digits after the point when 38 are not enough.
Type sqlServerType(char operation, const Type& left, const Type& right) {
    const int p1 = left.precision > 0 ? left.precision : sqlServerPrecision;
    const int p2 = right.precision > 0 ? right.precision : sqlServerPrecision;
    int scale = std::max(left.scale, right.scale);
    int whole = std::max(p1 - left.scale, p2 - right.scale);
    if (operation != '*' && operation != '/')
        return decimalType(std::clamp(sqlServerPrecision - whole, 0, scale),
                           std::min(whole + scale + 1, sqlServerPrecision));
    scale = operation == '*' ? left.scale + right.scale : std::max(sqlServerLeastScale, left.scale + p2 + 1);
    whole = operation == '*' ? p1 + p2 + 1 - scale : p1 - left.scale + right.scale;
    if (whole + scale > sqlServerPrecision)
        scale = std::min(scale, std::max(sqlServerPrecision - whole, sqlServerLeastScale));
    return decimalType(scale, std::min(whole + scale, sqlServerPrecision));
}

Term decimalArithmetic(const Typing& typing, std::string_view name, const Term& left, const Term& right) {
    const char operation = name[0];
    const auto divide = [&](int scale) { return fmt::format("rs_divide({}, {}, {})", left.sql, right.sql, scale); };
    if (name == "div")
        return left.derived(castSql(divide(0), BigInt), {BigInt});
    const bool known = left.scale() >= 0 && right.scale() >= 0;
    const std::string_view function = operation == '+'   ? "add"
                                      : operation == '-' ? "subtract"
                                      : operation == '*' ? "multiply"
                                                         : "remainder";
    const int scale = operation == '*' ? left.scale() + right.scale() : std::max(left.scale(), right.scale());
    Term result = operation == '/' ? left.derived(divide(-1), decimalType(-1))
                                   : left.derived(fmt::format("rs_{}({}, {})", function, left.sql, right.sql),
                                                  decimalType(known ? scale : -1));
    if (known && typing.in(Dialect::SqlServer)) {
        const Type type = sqlServerType(operation, left.type, right.type);
        if (operation == '/')
            result.sql = divide(type.scale);
        else if (type.scale < scale)
            result = rounded(result, type.scale);
        result.type = type;
    } else if (typing.in(Dialect::MySql) && operation == '/' && left.scale() >= 0) {
        result.sql = fmt::format("rs_divide_in_words({}, {})", left.sql, right.sql);
        result.type = decimalType(std::min(left.scale() + mySqlDivisionDigits, mySqlLargestScale));
        result.unrounded = true;
    } else {
        result.unrounded = known && (left.unrounded || right.unrounded);
    }
    return result;
}

std::string divisor(const Typing& typing, const Term& term) {
    const bool givesNull = typing.in(Dialect::MySql) || typing.in(Dialect::Sqlite);
    return givesNull || (term.constantInteger() && *term.constantInteger() != 0) ? term.sql
                                                                                 : "rs_nonzero(" + term.sql + ")";
}

/// SQLite's parser has a small stack, so (a + b) + c is written without the inner brackets.
std::string nativeSql(const Term& left, std::string_view name, const std::string& right) {
    const bool continues = left.isSum && (name == "+" || name == "-");
    return fmt::format("({} {} {})", continues ? left.sql.substr(1, left.sql.size() - 2) : left.sql,
                       name == "div" ? "/" : name, right);
}

Term numberArithmetic(Typing& typing, std::string_view name, Term left, Term right) {
    const bool divides = name == "/" || name == "%" || name == "div";
    if (typing.in(Dialect::Sqlite) || left.form == Form::Dynamic || right.form == Form::Dynamic) {
        left = typing.native(std::move(left));
        right = typing.native(std::move(right));
        const bool whole = left.isInteger() && right.isInteger() && !left.parameter && !right.parameter;
        return left.derived(nativeSql(left, name, right.sql), {BigInt}, whole ? Form::Typed : Form::Dynamic);
    }
    const bool exactQuotient = name == "/" && (typing.in(Dialect::MySql) || typing.in(Dialect::Oracle));
    if (left.isInteger() && right.isInteger() && !exactQuotient) {
        // Oracle's MOD gives the number itself where the divisor is 0.
        if (name == "%" && typing.in(Dialect::Oracle))
            return left.derived(fmt::format("iif({1} = 0, {0}, {0} % {1})", left.sql, right.sql), {BigInt});
        return left.derived(
            nativeSql(left, name, divides ? divisor(typing, right) : right.sql),
            {std::max({left.type.kind, right.type.kind,
                       typing.in(Dialect::MySql) || typing.in(Dialect::Oracle) || typing.in(Dialect::Generic)
                           ? BigInt
                           : Integer})});
    }
    if (!left.is(Double) && !right.is(Double))
        return decimalArithmetic(typing, name, typing.as(std::move(left), Decimal),
                                 typing.as(std::move(right), Decimal));
    left = typing.as(std::move(left), Double);
    right = typing.as(std::move(right), Double);
    const std::string second = divides ? divisor(typing, right) : right.sql;
    if (name == "div")
        return left.derived(fmt::format("CAST({} / {} AS INTEGER)", left.sql, second), {BigInt});
    return left.derived(name == "%" ? fmt::format("mod({}, {})", left.sql, second) : nativeSql(left, name, second),
                        {Double});
}

Term jsonMember(Typing& typing, std::string_view name, Term document, Term path) {
    document = typing.as(std::move(document), Text);
    path = typing.closed(std::move(path));
    if (typing.in(Dialect::Sqlite))
        return document.derived(fmt::format("({} {} {})", document.sql, name, path.sql), {}, Form::Dynamic);
    // PostgreSQL's operand is a key, whatever it holds. The others give a path.
    const std::string* key = path.constantText();
    if (typing.likePostgreSql() && path.isText() && !(typing.in(Dialect::Generic) && key && key->starts_with('$')))
        path.sql = fmt::format("('$.\"' || {} || '\"')", path.sql);
    else if (path.isInteger())
        path.sql = fmt::format("printf(iif({0} < 0, '$[#%d]', '$[%d]'), {0})", path.sql);
    const std::string member = fmt::format("({} -> {})", document.sql, path.sql);
    if (name == "->")
        return document.derived(member, {Json});
    Term text = typed(fmt::format("iif(json_type({0}) IN ('text'{1}), {0} ->> '$', {0})", member,
                                  typing.in(Dialect::MySql) ? "" : ", 'null'"),
                      Text);
    text.collationRank = Term::CollationRank::Column;
    return text;
}

} // namespace

Term rounded(const Term& decimal, int digits, Rounding rounding) {
    return decimal.derived(fmt::format("rs_round({}, {}, {})", decimal.sql, digits, static_cast<int>(rounding)),
                           decimalType(std::max(digits, 0), decimal.type.precision));
}

Term settled(Term term) {
    return term.unrounded ? rounded(term, term.scale()) : std::move(term);
}

Term arithmetic(Typing& typing, std::string_view name, Term left, Term right) {
    const bool fixed = left.fixed && right.fixed;
    if (!right.isOpen())
        right = typing.asNumber(std::move(right));
    left = typing.asNumber(std::move(left), right);
    right = typing.asNumber(std::move(right), left);
    Term result = numberArithmetic(typing, name, std::move(left), std::move(right));
    result.fixed = fixed;
    result.isSum = (name == "+" || name == "-") && !result.is(Decimal);
    return result;
}

Term concatenation(Typing& typing, std::vector<Term> parts, bool skipsNulls) {
    for (Term& part : parts)
        part = typing.as(settled(std::move(part)), Text);
    const Term model = typing.unify(parts, Typing::Purpose::Comparison);
    std::string sql;
    for (const Term& part : parts)
        sql += (sql.empty() ? "(" : " || ") + (skipsNulls ? "coalesce(" + part.sql + ", '')" : part.sql);
    Term result = model.derived(sql + ")", {Text});
    if (typing.in(Dialect::Sqlite) && result.collationRank == Term::CollationRank::Column)
        result = typed(result.sql, Text);
    result = typing.nonEmpty(std::move(result));
    const Term& first = parts.front();
    result.startsWithWildcard =
        first.startsWithWildcard || (first.constantText() && first.constantText()->starts_with('%'));
    if (result.startsWithWildcard)
        result.keyword = first.keyword || parts.size() < 2 ? first.keyword : parts[1].parameter;
    return result;
}

Term binaryOperation(Typing& typing, std::string_view name, Term left, Term right) {
    left = typing.refreshed(std::move(left));
    right = typing.refreshed(std::move(right));
    const auto textual = [](const Term& term) { return term.isText() || term.isOpen(); };
    const bool plusJoins = name == "+" && (typing.in(Dialect::SqlServer) || typing.in(Dialect::Generic)) &&
                           textual(left) && textual(right) &&
                           (left.isText() || right.isText() || left.constantText() || right.constantText());
    if (name == "||" || plusJoins)
        return concatenation(typing, {std::move(left), std::move(right)}, typing.in(Dialect::Oracle));
    if (name == "+" || name == "-" || name == "*" || name == "/" || name == "%" || name == "div") {
        const bool times = left.isInterval() || right.isInterval() ||
                           (!typing.in(Dialect::Sqlite) && (left.isTemporal() || right.isTemporal()));
        return (times ? timeArithmetic : arithmetic)(typing, name, std::move(left), std::move(right));
    }
    left = settled(std::move(left));
    right = settled(std::move(right));
    if (name == "->" || name == "->>")
        return jsonMember(typing, name, std::move(left), std::move(right));
    const size_t offset = left.offset;
    if (name == "^" && typing.likePostgreSql())
        return callFunction(typing, {"power", {std::move(left), std::move(right)}, offset});
    if (name == "~" || name == "~*" || name == "regexp") {
        const bool blind =
            name == "~*" || (name == "regexp" && left.collation.letterCase != Collation::Case::Sensitive);
        return callFunction(
            typing, {"regexp_like", {std::move(left), std::move(right), typing.string(blind ? "i" : "c")}, offset});
    }
    if (name == "glob")
        return callFunction(typing, {"glob", {std::move(right), std::move(left)}, offset});
    if (name != "&" && name != "|" && name != "<<" && name != ">>" && name != "^" && name != "#")
        refuse(left, fmt::format("The operator {} cannot be run.", name));
    left = typing.as(std::move(left), BigInt);
    right = typing.as(std::move(right), BigInt);
    return left.derived(name == "^" || name == "#" ? fmt::format("(({0} | {1}) & ~({0} & {1}))", left.sql, right.sql)
                                                   : fmt::format("({} {} {})", left.sql, name, right.sql),
                        {BigInt});
}

Term unaryOperation(Typing& typing, std::string_view name, Term term) {
    if (name == "+")
        return term;
    if (name == "-" && term.isInterval())
        return term.derived("rs_scale_interval(" + term.sql + ", -1)", {}, Form::Interval);
    if (name == "~" && !typing.in(Dialect::MySql))
        return term.derived("(~" + typing.as(term, BigInt).sql + ")", {BigInt});
    if (name != "-")
        refuse(term, fmt::format("The operator {} cannot be run.", name));
    term = typing.asNumber(std::move(term), typed("", BigInt));
    if (term.is(Decimal)) {
        Term negative = term.derived("rs_subtract(0, " + term.sql + ")", term.type);
        negative.unrounded = term.unrounded;
        return negative;
    }
    return term.derived("(-" + term.sql + ")", {term.isInteger() ? BigInt : Double}, term.form);
}

} // namespace rowsmith::query
