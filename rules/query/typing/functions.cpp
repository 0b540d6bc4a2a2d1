#include "rules/query/query_error.h"
#include "rules/query/syntax/tree.h"
#include "rules/query/typing/function_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

namespace rowsmith::query {
namespace {

using enum TypeKind;

constexpr size_t mostArguments = 100;

struct Overloads {
    std::vector<const Signature*> signatures;
    const SpecialFunction* special = nullptr;
};

const std::unordered_map<std::string_view, Overloads>& functionsByName() {
    static const auto index = [] {
        std::unordered_map<std::string_view, Overloads> byName;
        const auto forEachName = [](std::string_view names, const auto& visit) {
            for (size_t at = 0, end = 0; at < names.size(); at = end + 1) {
                end = std::min(names.find(' ', at), names.size());
                visit(names.substr(at, end - at));
            }
        };
        for (const Signature& each : signatures())
            forEachName(each.names, [&](std::string_view name) { byName[name].signatures.push_back(&each); });
        for (const SpecialFunction& each : specialFunctions())
            forEachName(each.names, [&](std::string_view name) { byName[name].special = &each; });
        return byName;
    }();
    return index;
}

TypeKind kindOf(char letter) {
    static constexpr std::array kinds{Text, BigInt,    Double, Decimal, Boolean, Date,
                                      Time, Timestamp, Uuid,   Json,    Binary};
    return kinds.at(std::string_view("tifnbdhmujx").find(letter));
}

Term converted(Typing& typing, Term argument, char letter, const std::string& function) {
    if (letter == 'a') {
        // SQLite's time functions must read the statement's one clock.
        const bool now = argument.constantText() && sameName(*argument.constantText(), "now") &&
                         (function.find("time") != std::string::npos || function == "date" || function == "julianday" ||
                          function == "unixepoch");
        return now ? typed("rs_now()", Text) : typing.native(std::move(argument));
    }
    if (letter == 's')
        return typing.asTemporal(std::move(argument));
    // These count bytes as they count characters.
    if (letter == 't' && argument.is(Binary) && (function.find("length") != std::string::npos || function == "md5"))
        return argument;
    if (letter == 'x' && argument.isNumber())
        refuse(argument, "Bytes or a text are needed here.");
    return typing.as(std::move(argument), kindOf(letter));
}

bool accepts(const Signature& signature, size_t count) {
    const std::string_view letters = signature.arguments;
    return letters.ends_with('*') ? count + 2 >= letters.size() && count <= mostArguments : count == letters.size();
}

Term apply(Typing& typing, const Signature& signature, FunctionCall& call) {
    const std::string_view letters = signature.arguments.substr(0, signature.arguments.find('*'));
    Term leader = typing.string("?");
    std::string all;
    for (size_t i = 0; i < call.arguments.size(); ++i) {
        Term& argument = call.arguments[i];
        argument = converted(typing, std::move(argument), letters[std::min(i, letters.size() - 1)], call.name);
        all += (i > 0 ? ", " : "") + argument.sql;
        // In SQLite a column's collation does not pass through a function.
        if (argument.collationRank > leader.collationRank &&
            (!typing.in(Dialect::Sqlite) || argument.collationRank == Term::CollationRank::Explicit))
            leader = argument;
    }
    std::string sql;
    for (size_t at = 0; at < signature.sql.size(); ++at) {
        const char mark = signature.sql[at] == '$' ? signature.sql[at + 1] : '\'';
        if (mark == '\'') {
            sql += signature.sql[at];
            continue;
        }
        sql += mark == '*'   ? all
               : mark == '0' ? call.name
               : mark == 'c' ? sqlLiteral(Ordering{.collation = leader.collation}.name())
                             : call.arguments.at(mark - '1').sql;
        ++at;
    }
    if (signature.result == 'a' || signature.result == 'v')
        return leader.derived(std::move(sql), {}, signature.result == 'a' ? Term::Form::Dynamic : Term::Form::Interval);
    Term result = leader.derived(std::move(sql), {kindOf(signature.result)});
    if (std::ranges::count(std::array<std::string_view, 4>{"lower", "lcase", "upper", "ucase"}, call.name) > 0 &&
        call.arguments.front().origin)
        result.recased.emplace(*call.arguments.front().origin, result.sql);
    result.oracleTimestamp = call.name.ends_with("timestamp");
    result.type.zoned = result.is(Timestamp) && typing.in(Dialect::PostgreSql) &&
                        (call.name == "now" || call.name.ends_with("_timestamp") ||
                         std::ranges::any_of(call.arguments, [](const Term& each) { return each.type.zoned; }));
    return typing.nonEmpty(std::move(result));
}

} // namespace

void FunctionCall::expect(size_t least, size_t most) const {
    if (arguments.size() < least || arguments.size() > most)
        throw Refusal{offset, fmt::format("The function {} does not take {} argument{}.", name, arguments.size(),
                                          arguments.size() == 1 ? "" : "s")};
}

bool takesUnit(std::string_view function, size_t argument, size_t argumentCount) {
    static constexpr std::array<std::string_view, 6> functions{"dateadd",   "datepart",     "datename",
                                                               "datetrunc", "timestampadd", "timestampdiff"};
    return argument == 0 &&
           (std::ranges::count(functions, function) > 0 || (function.starts_with("datediff") && argumentCount == 3));
}

bool isVolatile(std::string_view function) {
    return function.starts_with("rand") || function.find("uuid") != std::string_view::npos ||
           function.starts_with("new") || function == "sys_guid";
}

Term callFunction(Typing& typing, FunctionCall call) {
    const auto found = functionsByName().find(call.name);
    if (found == functionsByName().end()) {
        std::vector<std::string> names;
        for (const auto& [name, overloads] : functionsByName())
            names.emplace_back(name);
        throw Refusal{call.offset,
                      fmt::format("The function {} cannot be run.{}", call.name, didYouMean(call.name, names))};
    }
    for (const Signature* signature : found->second.signatures) {
        if ((!signature->only || typing.in(*signature->only)) && accepts(*signature, call.arguments.size()))
            return apply(typing, *signature, call);
    }
    if (!found->second.special)
        call.expect(1, 0);
    Term result = found->second.special->translate(typing, call);
    if (typing.in(Dialect::Sqlite) && result.collationRank == Term::CollationRank::Column) {
        result.collation = {};
        result.collationRank = Term::CollationRank::Default;
    }
    return result;
}

} // namespace rowsmith::query
