#include "rules/query/syntax/tree_reader.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::query {
namespace {

using Kind = Expr::Kind;

template <typename... Arguments>
Expr made(Kind kind, std::string text, size_t offset, Arguments&&... arguments) {
    Expr expr{.kind = kind, .text = std::move(text), .offset = offset};
    expr.arguments.reserve(sizeof...(arguments));
    (expr.arguments.push_back(std::forward<Arguments>(arguments)), ...);
    return expr;
}

Expr negatedIf(bool negated, Expr expr) {
    const size_t offset = expr.offset;
    return negated ? made(Kind::Not, "", offset, std::move(expr)) : std::move(expr);
}

std::optional<std::string> oppositeOf(std::string_view comparison) {
    static constexpr std::array<std::string_view, 6> pairs{"=", "<>", "<", ">=", ">", "<="};
    const auto* found = std::ranges::find(pairs, comparison);
    return found == pairs.end() ? std::nullopt : std::optional(std::string(pairs[(found - pairs.begin()) ^ 1]));
}

/// The elements of '{1,2,"a b"}'.
std::vector<Expr> arrayElements(const Expr& literal) {
    const std::string& text = literal.text;
    if (!text.starts_with('{') || !text.ends_with('}'))
        throw Refusal{literal.offset, "This is not an array."};
    std::vector<Expr> elements;
    for (size_t at = text.find_first_not_of(' ', 1); at + 1 < text.size(); at = text.find_first_not_of(", ", at)) {
        Expr element{.kind = Kind::String, .offset = literal.offset, .written = literal.written};
        if (text[at] == '"') {
            for (++at; at + 1 < text.size() && text[at] != '"'; ++at)
                element.text += text[text[at] == '\\' ? ++at : at];
            ++at;
        } else {
            const size_t end = std::min(text.find(',', at), text.size() - 1);
            element.text = text.substr(at, text.find_last_not_of(' ', end - 1) + 1 - at);
            element.kind = sameName(element.text, "null") ? Kind::Null : Kind::String;
            at = end;
        }
        elements.push_back(std::move(element));
    }
    return elements;
}

void widen(const Expr& expr, std::string_view sql, size_t& first, size_t& last) {
    first = std::min(first, expr.written.empty() ? expr.offset : expr.written.data() - sql.data());
    last =
        std::max(last, expr.written.empty() ? expr.offset : expr.written.data() - sql.data() + expr.written.size() - 1);
    if (expr.written.empty()) {
        for (const Expr& argument : expr.arguments)
            widen(argument, sql, first, last);
    }
}

} // namespace

/// The tree only says where nodes start, so the end is found among the tokens.
std::string_view TreeReader::stretch(const Expr& expr) const {
    const auto& tokens = respelling_.tokens;
    size_t firstByte = expr.offset;
    size_t lastByte = expr.offset;
    widen(expr, sql_, firstByte, lastByte);
    const auto tokenAt = [&](size_t byte) -> size_t {
        return std::max<ptrdiff_t>(std::ranges::upper_bound(tokens, byte, {}, &sql::Token::offset) - tokens.begin(),
                                   1) -
               1;
    };
    size_t first = tokenAt(firstByte);
    size_t last = tokenAt(lastByte);
    const auto next = [&](auto word) { return last + 1 < tokens.size() && tokens[last + 1].is(word); };
    int open = 0;
    for (size_t i = first; i <= last; ++i) {
        open += int{tokens[i].is('(')} - int{tokens[i].is(')')};
        if (open < 0 && first > 0 && tokens[first - 1].is('(')) {
            --first;
            ++open;
        }
    }
    const bool isCase = expr.kind == Kind::Case || expr.kind == Kind::SimpleCase;
    bool ended = !isCase;
    const bool test = tokens[tokenAt(expr.offset)].is("is");
    while (last + 1 < tokens.size()) {
        const sql::Token& token = tokens[last];
        const bool continues = next('.') || token.is('.') || token.is("::") || (next('(') && token.isName()) ||
                               (expr.kind == Kind::Number && token.kind != sql::TokenKind::Number) ||
                               (test && (token.is("is") || token.is("not"))) || (expr.clauses && next("over"));
        if (open <= 0 && ended && !continues)
            break;
        ++last;
        open += int{tokens[last].is('(')} - int{tokens[last].is(')')};
        ended |= open <= 0 && tokens[last].is("end");
    }
    return sql_.substr(tokens[first].offset, tokens[last].end() - tokens[first].offset);
}

Expr TreeReader::expression(Node node) {
    const Descent descent(*this);
    Expr expr = bare(node.kind(), node.body());
    if (expr.written.empty() && node.body()["location"].integer() >= 0)
        expr.written = stretch(expr);
    return expr;
}

std::optional<Expr> TreeReader::optionalExpression(Node node) {
    return node ? std::optional(expression(node)) : std::nullopt;
}

std::vector<Expr> TreeReader::expressions(Node list) {
    const std::vector<Node> items = list.items();
    std::vector<Expr> result;
    result.reserve(items.size());
    for (const Node item : items)
        result.push_back(expression(item));
    return result;
}

Expr TreeReader::bare(std::string_view kind, Node node) {
    const size_t at = offset(node);
    const auto list = [&](Kind madeKind, std::string text) {
        return Expr{.kind = madeKind, .text = std::move(text), .arguments = expressions(node["args"]), .offset = at};
    };
    if (kind == "ColumnRef")
        return column(node);
    if (kind == "A_Const")
        return constant(node);
    if (kind == "ParamRef") {
        const auto found = std::ranges::lower_bound(parameterAt_, std::pair(at, 0));
        if (found == parameterAt_.end() || found->first != at)
            throw Refusal{at, "A parameter cannot stand here."};
        return {.kind = Kind::Parameter, .number = found->second, .offset = at};
    }
    if (kind == "A_Expr")
        return operation(node);
    if (kind == "BoolExpr") {
        const std::string_view name = node["boolop"].text();
        return list(name == "AND_EXPR" ? Kind::And : name == "OR_EXPR" ? Kind::Or : Kind::Not, "");
    }
    if (kind == "FuncCall")
        return call(node);
    if (kind == "NullTest")
        return negatedIf(node["nulltesttype"].text() == "IS_NOT_NULL",
                         made(Kind::IsNull, "", at, expression(node["arg"])));
    if (kind == "BooleanTest") {
        const std::string_view test = node["booltesttype"].text();
        const std::string value(test.substr(test.rfind('_') + 1));
        return negatedIf(test.starts_with("IS_NOT"),
                         made(value == "UNKNOWN" ? Kind::IsNull : Kind::IsTruth, value, at, expression(node["arg"])));
    }
    if (kind == "SubLink")
        return sublink(node);
    if (kind == "CaseExpr")
        return caseOf(node);
    if (kind == "TypeCast")
        return cast(node);
    if (kind == "CoalesceExpr")
        return list(Kind::Call, "coalesce");
    if (kind == "MinMaxExpr")
        return list(Kind::Call, node["op"].text() == "IS_LEAST" ? "least" : "greatest");
    if (kind == "RowExpr")
        return list(Kind::Row, "");
    if (kind == "SQLValueFunction") {
        std::string_view name = node["op"].text().substr(std::string_view("SVFOP_").size());
        return made(Kind::Call, asciiLower(name.substr(0, name.size() - (name.ends_with("_N") ? 2 : 0))), at);
    }
    if (kind == "CollateClause") {
        const std::string name = names(node["collname"]).back();
        return made(name == outerMarker ? Kind::OuterMark : Kind::Collate, name, at, expression(node["arg"]));
    }
    if (kind == "SetToDefault")
        return made(Kind::Default, "", at);
    if (kind == "GroupingSet" || kind == "GroupingFunc")
        throw Refusal{at, "ROLLUP, CUBE and GROUPING SETS cannot be run. Write them as a UNION ALL of groupings."};
    if (kind == "A_ArrayExpr" || kind == "A_Indirection")
        throw Refusal{at, "An array can only stand in ANY or ALL."};
    throw Refusal{at, "This kind of expression cannot be run."};
}

Expr TreeReader::column(Node node) {
    const size_t at = offset(node);
    std::vector<std::string> path = names(node["fields"]);
    Expr expr{.kind = path.back().empty() ? Kind::Star : Kind::Column, .text = std::move(path.back()), .offset = at};
    if (path.size() > 1)
        expr.qualifier = std::move(path[path.size() - 2]);
    return expr;
}

Expr TreeReader::constant(Node node) {
    const size_t at = offset(node);
    if (node["isnull"])
        return made(Kind::Null, "", at);
    if (node["boolval"])
        return made(Kind::Boolean, node["boolval"]["boolval"] ? "1" : "0", at);
    const int location = node["location"].integer();
    if (location < 0 && !node["sval"])
        return made(Kind::Number, std::to_string(node["ival"]["ival"].integer()), at);
    const Piece* piece = &respelling_.pieceAt(std::max(location, 0));
    if (node["sval"] && !piece->token.isLiteral())
        return made(Kind::String, std::string(node["sval"]["sval"].text()), at);
    if (node["sval"])
        return made(piece->token.kind == sql::TokenKind::Blob ? Kind::Blob : Kind::String, piece->token.value(), at);
    // The parser folds signs into a number, and its JSON then loses the value.
    bool negative = false;
    for (; piece->token.kind != sql::TokenKind::Number && piece != &respelling_.pieces.back(); ++piece)
        negative ^= piece->is("-");
    return made(Kind::Number, (negative ? "-" : "") + piece->token.value(), at);
}

Expr TreeReader::symbolic(std::string name, Node node) {
    const size_t at = offset(node);
    const sql::Token& token = respelling_.pieceAt(node["location"].integer()).token;
    if (!node["lexpr"])
        return made(Kind::Operator, std::move(name), at, expression(node["rexpr"]));
    Expr left = expression(node["lexpr"]);
    Expr right = expression(node["rexpr"]);
    const bool negated = name.starts_with("!~");
    name.erase(0, negated ? 1 : 0);
    if (token.is("||") || token.is("->") || token.is("->>") || token.is("div") || token.is("glob") ||
        token.is("regexp") || token.is("rlike"))
        name = token.is("rlike") ? "regexp" : asciiLower(token.text);
    if (name != "~~" && name != "~~*") {
        const Kind kind = oppositeOf(name) ? Kind::Compare : Kind::Operator;
        return negatedIf(negated, made(kind, std::move(name), at, std::move(left), std::move(right)));
    }
    Expr like = made(Kind::Like, name == "~~" ? "like" : "ilike", at, std::move(left));
    if (right.kind == Kind::Call && right.text == "like_escape")
        like.arguments.insert(like.arguments.end(), right.arguments.begin(), right.arguments.end());
    else
        like.arguments.push_back(std::move(right));
    return negatedIf(negated, std::move(like));
}

/// = ANY of an array. A parameter stands for one element of it.
Expr TreeReader::anyOf(const std::string& comparison, Node node) {
    const size_t at = offset(node);
    Expr any = made(Kind::Any, comparison, at, expression(node["lexpr"]));
    Node array = node["rexpr"];
    while (array.kind() == "TypeCast")
        array = array.body()["arg"];
    std::vector<Expr> elements =
        array.kind() == "A_ArrayExpr" ? expressions(array.body()["elements"]) : std::vector{expression(array)};
    if (array.kind() == "A_Const" && elements[0].kind == Kind::String)
        elements = arrayElements(elements[0]);
    else if (array.kind() != "A_ArrayExpr" && array.kind() != "ParamRef")
        throw Refusal{elements[0].offset, "ANY and ALL take a subquery, an array of values or a parameter."};
    std::ranges::move(elements, std::back_inserter(any.arguments));
    return any;
}

Expr TreeReader::operation(Node node) {
    const size_t at = offset(node);
    const std::string_view kind = node["kind"].text();
    const std::string name = names(node["name"]).back();
    const auto pair = [&](Kind madeKind, std::string text) {
        Expr left = expression(node["lexpr"]);
        return made(madeKind, std::move(text), at, std::move(left), expression(node["rexpr"]));
    };
    const auto withList = [&](Kind madeKind, std::string text) {
        Expr expr = made(madeKind, std::move(text), at, expression(node["lexpr"]));
        std::ranges::move(expressions(node["rexpr"].body()["items"]), std::back_inserter(expr.arguments));
        return expr;
    };
    if (kind == "AEXPR_OP" || kind == "AEXPR_LIKE" || kind == "AEXPR_ILIKE")
        return symbolic(name, node);
    if (kind == "AEXPR_IN")
        return negatedIf(name == "<>", withList(Kind::Any, "="));
    if (kind == "AEXPR_BETWEEN" || kind == "AEXPR_NOT_BETWEEN")
        return negatedIf(kind == "AEXPR_NOT_BETWEEN", withList(Kind::Between, ""));
    if (kind == "AEXPR_DISTINCT" || kind == "AEXPR_NOT_DISTINCT")
        return negatedIf(kind == "AEXPR_DISTINCT", pair(Kind::Compare, "is"));
    if (kind == "AEXPR_NULLIF")
        return pair(Kind::Call, "nullif");
    const bool all = kind == "AEXPR_OP_ALL";
    if ((all || kind == "AEXPR_OP_ANY") && oppositeOf(name))
        return negatedIf(all, anyOf(all ? *oppositeOf(name) : name, node));
    throw Refusal{
        at, fmt::format("This form of {} cannot be run.", respelling_.pieceAt(node["location"].integer()).token.text)};
}

Expr TreeReader::sublink(Node node) {
    const size_t at = offset(node);
    const std::string_view type = node["subLinkType"].text();
    Expr expr{.kind = type == "EXISTS_SUBLINK" ? Kind::Exists : Kind::Subquery, .offset = at};
    const bool all = type == "ALL_SUBLINK";
    if (all || type == "ANY_SUBLINK") {
        const std::string name = node["operName"] ? names(node["operName"]).back() : "=";
        if (!oppositeOf(name))
            throw Refusal{at, "ANY and ALL of a subquery need one of = <> < <= > >=."};
        expr = made(Kind::Any, all ? *oppositeOf(name) : name, at, expression(node["testexpr"]));
    } else if (type == "ARRAY_SUBLINK") {
        throw Refusal{at, "An array of a subquery's rows cannot be run."};
    }
    expr.select = subselect(node["subselect"]);
    return negatedIf(all, std::move(expr));
}

Expr TreeReader::call(Node node) {
    const size_t at = offset(node);
    Expr expr{.kind = Kind::Call,
              .text = asciiLower(names(node["funcname"]).back()),
              .arguments = expressions(node["args"]),
              .offset = at};
    if (node["agg_star"])
        expr.arguments.push_back(made(Kind::Star, "", at));
    if (!node["agg_distinct"] && !node["agg_order"] && !node["agg_filter"] && !node["over"])
        return expr;
    CallClauses clauses{bool(node["agg_distinct"]), sortKeys(node["agg_order"]),
                        optionalExpression(node["agg_filter"])};
    if (node["over"]) {
        clauses.window = window(node["over"]);
        if (!clauses.window->name.empty())
            clauses.window->base = clauses.window->name;
    }
    expr.clauses = std::make_shared<const CallClauses>(std::move(clauses));
    return expr;
}

Expr TreeReader::caseOf(Node node) {
    Expr expr = made(node["arg"] ? Kind::SimpleCase : Kind::Case, "", offset(node));
    if (node["arg"])
        expr.arguments.push_back(expression(node["arg"]));
    for (const Node branch : node["args"].items()) {
        expr.arguments.push_back(expression(branch.body()["expr"]));
        expr.arguments.push_back(expression(branch.body()["result"]));
    }
    expr.arguments.push_back(node["defresult"] ? expression(node["defresult"]) : made(Kind::Null, "", expr.offset));
    return expr;
}

Expr TreeReader::cast(Node node) {
    const Node type = node["typeName"];
    const size_t at = offset(node["location"].integer() < 0 ? type : node);
    if (type["arrayBounds"])
        throw Refusal{at, "An array can only stand in ANY or ALL."};
    Expr expr = made(Kind::Cast, asciiLower(names(type["names"]).back()), at, expression(node["arg"]));
    // The parser gives a bare CHAR the length 1, which only PostgreSQL means.
    for (const Node size : type["typmods"].items()) {
        if (size.body()["location"].integer() >= 0 || dialect_ == Dialect::PostgreSql)
            expr.arguments.push_back(expression(size));
    }
    // It also folds names that differ in other dialects.
    expr.qualifier = asciiLower(respelling_.pieceAt(std::max(type["location"].integer(), 0)).token.value());
    return expr;
}

} // namespace rowsmith::query
