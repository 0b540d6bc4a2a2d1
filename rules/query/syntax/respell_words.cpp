#include "rules/query/syntax/pieces.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

namespace rowsmith::query {
namespace {

using sql::TokenKind;

bool expectsOperand(const Pieces& pieces, size_t at) {
    if (pieces[at - 1].token.kind == TokenKind::Symbol)
        return !pieces.isAny(at - 1, {")", "*", "]"});
    return pieces.isAny(at - 1, {"select", "distinct", "from", "join", "where", "and", "or", "not", "on", "by", "set",
                                 "update", "into", "when", "then", "else", "as", "between", "having"});
}

bool endsOperand(const Pieces& pieces, size_t at) {
    return at < pieces.size() && !expectsOperand(pieces, at + 1);
}

/// Each rule is called at a word that it is listed for, and gives true if another piece now stands there.
using Rule = bool (*)(Pieces&, size_t);

bool drop(Pieces& pieces, size_t from, size_t to) {
    pieces.erase(from, to);
    return true;
}

bool readAs(Pieces& pieces, size_t at, std::string_view spelling) {
    pieces.edit(at).as = spelling;
    return false;
}

bool alwaysName(Pieces& pieces, size_t at) {
    pieces.edit(at).quoted = true;
    return false;
}

bool nameAsOperand(Pieces& pieces, size_t at) {
    return expectsOperand(pieces, at) && !pieces[at + 1].is("(") && alwaysName(pieces, at);
}

bool nameAsFunction(Pieces& pieces, size_t at) {
    const bool type = pieces.isAny(at - 1, {"as", "::"}) || pieces.reads(at - 2, {"convert", "("});
    return !type && pieces[at + 1].is("(") && alwaysName(pieces, at);
}

bool clockFunction(Pieces& pieces, size_t at) {
    if (pieces.reads(at + 1, {"(", ")"}))
        pieces.erase(at + 1, at + 3);
    return false;
}

/// PostgreSQL alone wants an AS before these.
bool bareAlias(Pieces& pieces, size_t at) {
    return endsOperand(pieces, at - 1) && pieces.isAny(at + 1, {",", "from"}) && alwaysName(pieces, at);
}

bool top(Pieces& pieces, size_t at) {
    const TokenKind count = pieces[at + 1].token.kind;
    if (!pieces.isAny(at - 1, {"select", "distinct", "all"}) ||
        (count != TokenKind::Number && count != TokenKind::Parameter && !pieces[at + 1].is("(")))
        return false;
    const size_t end = pieces.after(at + 1);
    if (pieces[end].is("percent"))
        pieces.refuse(end, "TOP with PERCENT cannot be run. Give a number of rows.");
    if (pieces.reads(end, {"with", "ties"})) {
        pieces.erase(end, end + 2);
        pieces.insert(end, {",", "true", ")", ","});
    } else {
        pieces.insert(end, {")", ","});
    }
    pieces.insert(at + 1, {"("});
    readAs(pieces, at, topMarker);
    return alwaysName(pieces, at);
}

bool limit(Pieces& pieces, size_t at) {
    if (!pieces[at + 2].is(",") || expectsOperand(pieces, at))
        return nameAsOperand(pieces, at);
    readAs(pieces, at + 2, "limit");
    return readAs(pieces, at, "offset");
}

bool tableHint(Pieces& pieces, size_t at) {
    const size_t open = pieces[at].is("with") ? at + 1 : at - 1;
    if (!pieces[open].is("(") || !endsOperand(pieces, std::min(at, open) - 1))
        return false;
    pieces.erase(std::min(at, open), pieces.after(open));
    return true;
}

bool indexHint(Pieces& pieces, size_t at) {
    return pieces.isAny(at + 1, {"index", "key"}) && drop(pieces, at, pieces.after(pieces.find(at, {"("})));
}

bool indexed(Pieces& pieces, size_t at) {
    if (pieces[at + 1].is("by"))
        return drop(pieces, at, at + 3);
    return pieces.dialect() == Dialect::Sqlite && pieces[at - 1].is("not") && endsOperand(pieces, at - 2) &&
           drop(pieces, at - 1, at + 1);
}

bool locking(Pieces& pieces, size_t at) {
    if (pieces.isAny(at + 1, {"xml", "json", "system_time"}))
        pieces.refuse(at, fmt::format("FOR {} cannot be run.", pieces[at + 1].token.text));
    const bool locks = pieces[at].is("lock") ? pieces.reads(at + 1, {"in", "share"})
                                             : pieces.isAny(at + 1, {"update", "share", "no", "key", "read"});
    return locks && drop(pieces, at, pieces.find(at, {"limit", "offset", "fetch"}));
}

bool queryOption(Pieces& pieces, size_t at) {
    return pieces[at + 1].is("(") && !pieces[at - 1].is("into") && drop(pieces, at, pieces.after(at + 1));
}

bool join(Pieces& pieces, size_t at) {
    const size_t next = pieces.find(at + 1, {"on", "using", "join", "inner", "left", "right", "full", "cross",
                                             "natural", ",", "where", "group", "order", "limit", "union", "having"});
    const bool conditioned = pieces.isAny(next, {"on", "using"});
    if (pieces[at - 1].is("cross"))
        return conditioned && readAs(pieces, at - 1, "inner");
    const bool optional = pieces.dialect() == Dialect::MySql || pieces.dialect() == Dialect::Sqlite ||
                          (pieces.dialect() == Dialect::Generic && !pieces[pieces.find(next, {"on"})].is("on"));
    const bool natural = pieces[at - 1].is("natural") || pieces[at - 2].is("natural") || pieces[at - 3].is("natural");
    if (optional && !conditioned && !natural)
        pieces.insert(next, {"on", "true"});
    return false;
}

bool selectOption(Pieces& pieces, size_t at) {
    if (pieces.isAny(at - 1, {"select", "distinct"}))
        return drop(pieces, at, at + 1);
    if (!pieces[at].is("straight_join"))
        return false;
    readAs(pieces, at, "join");
    return join(pieces, at);
}

bool interval(Pieces& pieces, size_t at) {
    const bool name = pieces.isAny(at - 1, {"as", "::"}) || pieces.isAny(at + 1, {",", ")", "from", "and", "or"});
    const size_t unit =
        pieces.find(at + 2, {"microsecond", "second", "minute", "hour", "day", "week", "month", "quarter", "year", ",",
                             "and", "or", "from", "as", "interval", "order", "group"});
    if (name ||
        !pieces.isAny(unit, {"microsecond", "second", "minute", "hour", "day", "week", "month", "quarter", "year"}))
        return false;
    if (pieces[at + 1].token.kind == TokenKind::String && unit != at + 2)
        return false;
    if (pieces[unit + 1].is("to"))
        pieces.refuse(unit, "An interval of several fields cannot be run. Add one interval for each field.");
    pieces.insert(unit + 1, {")"});
    alwaysName(pieces, unit);
    pieces.insert(unit, {","});
    pieces.insert(at + 1, {"("});
    readAs(pieces, at, intervalMarker);
    return alwaysName(pieces, at);
}

/// The picture for SQL Server's number of a time's style.
std::string_view pictureOfStyle(const Pieces& pieces, size_t at) {
    static const std::unordered_map<std::string_view, std::string_view> pictures{{"20", "'YYYY-MM-DD HH24:MI:SS'"},
                                                                                 {"120", "'YYYY-MM-DD HH24:MI:SS'"},
                                                                                 {"21", "'YYYY-MM-DD HH24:MI:SS.MS'"},
                                                                                 {"121", "'YYYY-MM-DD HH24:MI:SS.MS'"},
                                                                                 {"23", "'YYYY-MM-DD'"},
                                                                                 {"101", "'MM/DD/YYYY'"},
                                                                                 {"102", "'YYYY.MM.DD'"},
                                                                                 {"103", "'DD/MM/YYYY'"},
                                                                                 {"104", "'DD.MM.YYYY'"},
                                                                                 {"105", "'DD-MM-YYYY'"},
                                                                                 {"108", "'HH24:MI:SS'"},
                                                                                 {"110", "'MM-DD-YYYY'"},
                                                                                 {"111", "'YYYY/MM/DD'"},
                                                                                 {"112", "'YYYYMMDD'"}};
    const auto found = pictures.find(pieces[at].token.text);
    if (found == pictures.end())
        pieces.refuse(at, "CONVERT with this style cannot be run.");
    return found->second;
}

/// SQL Server's CONVERT(type, value) and MySQL's CONVERT(value, type) become a CAST.
bool convert(Pieces& pieces, size_t at) {
    if (!pieces[at + 1].is("("))
        return false;
    const size_t comma = pieces.find(at + 2, {",", "using"});
    size_t end = pieces.find(comma + 1, {","});
    if (pieces[comma].is("using")) {
        pieces.erase(comma, end);
        return drop(pieces, at, at + 1);
    }
    if (!pieces[comma].is(","))
        return false;
    if (pieces[end].is(",")) {
        const std::string_view picture = pictureOfStyle(pieces, end + 1);
        pieces.erase(end + 1, end + 2);
        pieces.insert(end + 1, {picture, ")"});
        pieces.insert(
            comma + 1,
            {pieces.isAny(at + 2, {"char", "nchar", "varchar", "nvarchar"}) ? "to_char" : "to_timestamp", "("});
        end += 5;
    }
    readAs(pieces, comma, "as");
    if (pieces.dialect() == Dialect::SqlServer) {
        pieces.swapRuns(at + 2, comma, comma + 1);
        pieces.swapRuns(at + 2, comma + 1, end);
    }
    return readAs(pieces, at, "cast");
}

bool signedness(Pieces& pieces, size_t at) {
    if (pieces[at - 1].is("as") && pieces.isAny(at + 1, {"int", "integer"}))
        pieces.erase(at + 1, at + 2);
    return false;
}

bool unlimitedLength(Pieces& pieces, size_t at) {
    return pieces.reads(at - 1, {"(", "max", ")"}) && pieces.isAny(at - 2, {"varchar", "nvarchar", "varbinary"}) &&
           drop(pieces, at - 1, at + 2);
}

/// GROUP_CONCAT(a ORDER BY b SEPARATOR s) becomes GROUP_CONCAT(a, s ORDER BY b). The comma keeps the word's token.
bool groupConcat(Pieces& pieces, size_t at) {
    const size_t separator = pieces.find(at + 2, {"separator"});
    if (pieces[at + 1].is("(") && pieces[separator].is("separator") && separator + 2 < pieces.size()) {
        readAs(pieces, separator, ",");
        pieces.swapRuns(std::min(separator, pieces.find(at + 2, {"order"})), separator, separator + 2);
        readAs(pieces, at, "string_agg");
    }
    return false;
}

/// The operator keeps its token, from which the parser learns which one it was.
bool wordOperator(Pieces& pieces, size_t at) {
    const bool negated = pieces[at - 1].is("not");
    if (!endsOperand(pieces, at - (negated ? 2 : 1)) || pieces.isAny(at + 1, {",", ")", "on", "from", "where"}) ||
        at + 1 == pieces.size())
        return false;
    if (pieces.isAny(at, {"div", "mod"}))
        return !pieces[at - 2].is("from") && !pieces[at - 2].is("join") && readAs(pieces, at, "%");
    readAs(pieces, at, negated ? "!~" : "~");
    return negated && drop(pieces, at - 1, at);
}

bool isOperator(Pieces& pieces, size_t at) {
    const bool negated = pieces[at + 1].is("not");
    if (pieces.isAny(at + (negated ? 2 : 1), {"null", "true", "false", "unknown", "distinct"}) ||
        (pieces.dialect() != Dialect::Sqlite && pieces.dialect() != Dialect::Generic))
        return false;
    if (negated)
        pieces.erase(at + 1, at + 2);
    return readAs(pieces, at, negated ? "is distinct from" : "is not distinct from");
}

bool inList(Pieces& pieces, size_t at) {
    if (pieces[at + 1].token.kind == TokenKind::Parameter && !pieces.reads(at - 3, {"position", "("})) {
        pieces.insert(at + 2, {")"});
        pieces.insert(at + 1, {"("});
    } else if (pieces.reads(at + 1, {"(", ")"})) {
        pieces.insert(at + 2, {"select", "null", "where", "false"});
    }
    return false;
}

bool minus(Pieces& pieces, size_t at) {
    return pieces.isAny(at + 1, {"select", "("}) && readAs(pieces, at, "except");
}

bool hierarchy(Pieces& pieces, size_t at) {
    if (pieces.reads(at, {"connect", "by"}) || pieces.reads(at, {"start", "with"}))
        pieces.refuse(at, "CONNECT BY cannot be run. Write it as a recursive WITH.");
    return false;
}

bool apply(Pieces& pieces, size_t at) {
    if (pieces.isAny(at - 1, {"cross", "outer"}))
        pieces.refuse(at, "APPLY cannot be run. Write it as a join or as a subquery in the select list.");
    return false;
}

bool against(Pieces& pieces, size_t at) {
    if (pieces.isAny(at - 1, {")"}) && pieces.isAny(at + 1, {"("}))
        pieces.refuse(at, "MATCH ... AGAINST cannot be run. Write LIKE '%word%', which a search index can answer.");
    return false;
}

bool rollup(Pieces& pieces, size_t at) {
    if (pieces[at - 1].is("with"))
        pieces.refuse(at, "WITH ROLLUP cannot be run. Write it as a UNION ALL of groupings.");
    return false;
}

bool binary(Pieces& pieces, size_t at) {
    if (pieces.dialect() != Dialect::MySql || pieces.isAny(at - 1, {"as", "collate"}))
        return pieces[at - 1].is("collate") ? alwaysName(pieces, at) : nameAsOperand(pieces, at);
    size_t end = pieces.after(at + 1);
    while (pieces.isAny(end, {".", "("}))
        end = pieces[end].is(".") ? end + 2 : pieces.after(end);
    pieces.insert(end, {"collate", "\"binary\""});
    return drop(pieces, at, at + 1);
}

bool nextValue(Pieces& pieces, size_t at) {
    if (!pieces.reads(at, {"next", "value", "for"}))
        return false;
    pieces.erase(at + 1, at + 3);
    size_t end = at + 2;
    while (pieces[end].is("."))
        end += 2;
    pieces.erase(at + 1, end);
    return readAs(pieces, at, "nextval()");
}

const std::unordered_map<std::string_view, Rule>& rules() {
    static const auto table = [] {
        std::unordered_map<std::string_view, Rule> byWord;
        const auto add = [&](Rule rule, Words words) {
            for (const std::string_view word : words)
                byWord.emplace(word, rule);
        };
        add(alwaysName, {"user",       "analyse",    "analyze",      "authorization", "collation",  "concurrently",
                         "deferrable", "do",         "freeze",       "initially",     "placing",    "variadic",
                         "verbose",    "column",     "check",        "grant",         "references", "primary",
                         "foreign",    "constraint", "session_user", "current_role"});
        add(nameAsOperand, {"end", "offset", "window", "desc", "asc", "group", "full", "left", "right", "returning",
                            "similar", "overlaps", "table", "to", "natural", "fetch"});
        add(nameAsFunction, {"time", "timestamp", "char", "nchar"});
        add(clockFunction, {"current_date", "current_time", "current_timestamp", "localtime", "localtimestamp"});
        add(selectOption, {"sql_no_cache", "sql_cache", "sql_calc_found_rows", "sql_small_result", "sql_big_result",
                           "sql_buffer_result", "high_priority", "straight_join"});
        add(bareAlias, {"year", "month", "day", "hour", "minute", "second"});
        add(tableHint, {"with", "nolock"});
        add(indexHint, {"use", "force", "ignore"});
        add(locking, {"for", "lock"});
        add(signedness, {"signed", "unsigned"});
        add(wordOperator, {"div", "mod", "regexp", "rlike", "glob"});
        add(hierarchy, {"connect", "start"});
        byWord.insert({{"top", top},
                       {"limit", limit},
                       {"indexed", indexed},
                       {"join", join},
                       {"interval", interval},
                       {"option", queryOption},
                       {"convert", convert},
                       {"is", isOperator},
                       {"max", unlimitedLength},
                       {"in", inList},
                       {"minus", minus},
                       {"group_concat", groupConcat},
                       {"apply", apply},
                       {"against", against},
                       {"rollup", rollup},
                       {"binary", binary},
                       {"next", nextValue}});
        return byWord;
    }();
    return table;
}

/// MySQL ranks its bit operators, and the parser takes them from left to right.
void checkBitOperators(const Pieces& pieces, size_t at) {
    const size_t next = pieces.find(
        at + 1, {"|", "&", "<<", ">>", ",", "=", "<>", "!=", "<", ">", "and", "or", "from", "where", "then", "when"});
    if (pieces.isAny(next, {"<<", ">>"}) || (pieces[at].is("|") && pieces[next].is("&")))
        pieces.refuse(next, "Put brackets around this bit operation, to show that it comes first.");
}

void respellSymbol(Pieces& pieces, size_t at) {
    const bool mySql = pieces.dialect() == Dialect::MySql;
    if (pieces[at].token.text.size() == 1) {
        if (pieces.reads(at, {"(", "+", ")"})) {
            pieces.erase(at + 2, at + 3);
            readAs(pieces, at, "collate");
            readAs(pieces, at + 1, outerMarker);
            alwaysName(pieces, at + 1);
        }
        if (mySql && pieces.isAny(at, {"|", "&"}))
            checkBitOperators(pieces, at);
        if (pieces[at].is(";"))
            pieces.refuse(at + 1, "Another statement starts here. Give one at a time.");
    } else if (pieces[at].is("==")) {
        readAs(pieces, at, "=");
    } else if (pieces[at].is("^=")) {
        readAs(pieces, at, "<>");
    } else if (pieces[at].is("<=>")) {
        readAs(pieces, at, "is not distinct from");
    } else if (mySql && pieces.isAny(at, {"||", "&&"})) {
        readAs(pieces, at, pieces[at].is("||") ? "or" : "and");
    } else if (pieces.dialect() == Dialect::Sqlite && pieces.isAny(at, {"||", "->", "->>"})) {
        // Here and below, the stand-in binds as tightly as the dialect's operator.
        readAs(pieces, at, "^");
    } else if (pieces.dialect() == Dialect::Oracle && pieces[at].is("||")) {
        readAs(pieces, at, "+");
    }
}

} // namespace

void respellWords(Pieces& pieces) {
    for (size_t at = 0; at < pieces.size(); ++at) {
        if (pieces[at].token.kind == TokenKind::Word && (pieces[at - 1].is(".") || pieces[at + 1].is(".")))
            alwaysName(pieces, at);
    }
    for (size_t at = 0; at < pieces.size(); ++at) {
        const Piece& piece = pieces[at];
        if (!piece.as.empty() || piece.quoted)
            continue;
        if (piece.token.kind == TokenKind::Symbol) {
            respellSymbol(pieces, at);
        } else if (piece.token.kind == TokenKind::String && pieces[at - 1].is("as")) {
            alwaysName(pieces, at);
        } else if (piece.token.kind == TokenKind::Word) {
            if (piece.token.text.starts_with("@@"))
                pieces.refuse(at, fmt::format("The server variable {} cannot be read.", piece.token.text));
            const auto rule = rules().find(asciiLower(piece.token.text));
            // A rule may have dropped the piece before this one too.
            if (rule != rules().end() && rule->second(pieces, at))
                at -= std::min<size_t>(at + 1, 2);
        }
    }
}

} // namespace rowsmith::query
