#include "rules/query/syntax/tree_reader.h"

#include <algorithm>
#include <map>

namespace rowsmith::query {
namespace {

constexpr int deepestNesting = 200;
// PostgreSQL cuts a name at 63 bytes, or a little sooner to keep a character whole.
constexpr size_t cutNameLength = 60;

// The frame's bits, from PostgreSQL's parsenodes.h.
enum Frame {
    NonDefault = 0x1,
    Range = 0x2,
    Rows = 0x4,
    StartUnboundedPreceding = 0x20,
    EndUnboundedFollowing = 0x100,
    StartPreceding = 0x800,
    EndPreceding = 0x1000,
    StartFollowing = 0x2000,
    EndFollowing = 0x4000,
    ExcludeCurrentRow = 0x8000,
    ExcludeGroup = 0x10000,
    ExcludeTies = 0x20000,
};

std::string firstSet(int bits, std::initializer_list<std::pair<Frame, const char*>> choices, const char* otherwise) {
    const auto* found = std::ranges::find_if(choices, [&](const auto& choice) { return bits & choice.first; });
    return found == choices.end() ? otherwise : found->second;
}

bool isSetOperation(Node node) {
    return node["op"].text() != "SETOP_NONE";
}

} // namespace

TreeReader::Descent::Descent(TreeReader& reader) : reader_(reader) {
    if (++reader.depth_ > deepestNesting)
        throw Refusal{reader.lastOffset_, "The statement is nested too deeply."};
}

TreeReader::TreeReader(std::string_view sql, const Respelling& respelling, Dialect dialect)
    : sql_(sql), respelling_(respelling), dialect_(dialect) {
    numberParameters();
}

void TreeReader::numberParameters() {
    const bool caseBlind = dialect_ == Dialect::SqlServer || dialect_ == Dialect::Oracle;
    std::vector<std::pair<size_t, std::string>> mentions;
    int unnamed = 0;
    for (const Piece& piece : respelling_.pieces) {
        if (piece.token.kind == sql::TokenKind::Parameter)
            mentions.emplace_back(piece.token.offset, piece.token.value());
    }
    std::ranges::sort(mentions);
    for (auto& [at, name] : mentions)
        name = name.empty() ? std::to_string(++unnamed) : name;
    if (std::ranges::all_of(mentions, [](const auto& each) { return std::isdigit(each.second[0] & 0x7F); }))
        std::ranges::stable_sort(mentions, {},
                                 [](const auto& each) { return std::strtoll(each.second.c_str(), nullptr, 10); });
    std::map<std::string, int> indexes;
    for (const auto& [at, name] : mentions) {
        const auto [entry, added] = indexes.emplace(caseBlind ? asciiLower(name) : name, parameters_.size());
        if (added)
            parameters_.push_back(name);
        parameterAt_.emplace_back(at, entry->second);
    }
    std::ranges::sort(parameterAt_);
}

size_t TreeReader::offset(Node node) {
    if (const int location = node["location"].integer(); location > 0)
        lastOffset_ = respelling_.pieceAt(location).token.offset;
    return lastOffset_;
}

/// The name as the user wrote it: the parser folds its case and cuts it short.
std::string TreeReader::spelled(std::string_view name) const {
    const auto& tokens = respelling_.tokens;
    if (name.empty())
        return {};
    const auto next = std::ranges::lower_bound(tokens, lastOffset_, {}, &sql::Token::offset) - tokens.begin();
    for (size_t i = 0; i < tokens.size(); ++i) {
        const sql::Token& token = tokens[(next + i) % tokens.size()];
        if (token.kind == sql::TokenKind::Word && sameName(token.text, name))
            return std::string(token.text);
        if (token.kind == sql::TokenKind::QuotedName && token.value() == name)
            break;
        if (name.size() >= cutNameLength && token.isName() && sameName(token.value().substr(0, name.size()), name))
            return token.value();
    }
    return std::string(name);
}

std::vector<std::string> TreeReader::names(Node list) const {
    std::vector<std::string> result;
    for (const Node item : list.items()) {
        const std::string_view name = item.body()["sval"].text();
        result.push_back(name.size() >= cutNameLength ? spelled(name) : std::string(name));
    }
    return result;
}

std::vector<SortKey> TreeReader::sortKeys(Node list) {
    std::vector<SortKey> keys;
    for (const Node item : list.items()) {
        const std::string_view direction = item.body()["sortby_dir"].text();
        SortKey key{expression(item.body()["node"]), direction == "SORTBY_DESC"};
        if (direction == "SORTBY_USING")
            throw Refusal{offset(item.body()), "ORDER BY ... USING cannot be run. Write ASC or DESC."};
        if (const std::string_view nulls = item.body()["sortby_nulls"].text(); nulls != "SORTBY_NULLS_DEFAULT")
            key.nullsFirst = nulls == "SORTBY_NULLS_FIRST";
        keys.push_back(std::move(key));
    }
    return keys;
}

Window TreeReader::window(Node node) {
    Window result{.name = std::string(node["name"].text()),
                  .base = std::string(node["refname"].text()),
                  .partition = expressions(node["partitionClause"]),
                  .order = sortKeys(node["orderClause"])};
    const int bits = node["frameOptions"].integer();
    if (!(bits & NonDefault))
        return result;
    result.frame = firstSet(bits, {{Range, "RANGE"}, {Rows, "ROWS"}}, "GROUPS");
    result.start = {firstSet(bits,
                             {{StartUnboundedPreceding, "UNBOUNDED PRECEDING"},
                              {StartPreceding, "PRECEDING"},
                              {StartFollowing, "FOLLOWING"}},
                             "CURRENT ROW"),
                    optionalExpression(node["startOffset"])};
    result.end = {
        firstSet(
            bits,
            {{EndUnboundedFollowing, "UNBOUNDED FOLLOWING"}, {EndPreceding, "PRECEDING"}, {EndFollowing, "FOLLOWING"}},
            "CURRENT ROW"),
        optionalExpression(node["endOffset"])};
    result.exclusion =
        firstSet(bits, {{ExcludeCurrentRow, "CURRENT ROW"}, {ExcludeGroup, "GROUP"}, {ExcludeTies, "TIES"}}, "");
    return result;
}

FromItem TreeReader::namedTable(Node node) {
    FromItem item{.offset = offset(node)};
    item.schema = node["schemaname"].text();
    item.name = spelled(node["relname"].text());
    item.alias = spelled(node["alias"]["aliasname"].text());
    item.columnAliases = names(node["alias"]["colnames"]);
    return item;
}

FromItem TreeReader::fromItem(Node node) {
    const Descent descent(*this);
    const Node body = node.body();
    if (node.kind() == "RangeVar")
        return namedTable(body);
    FromItem item;
    if (node.kind() == "RangeSubselect") {
        item.select = subselect(body["subquery"]);
        item.offset = item.select->offset;
        if (const std::string_view alias = body["alias"]["aliasname"].text(); alias != unnamedMarker)
            item.alias = alias;
        item.columnAliases = names(body["alias"]["colnames"]);
        if (body["lateral"])
            throw Refusal{item.offset,
                          "LATERAL cannot be run. Write it as a join or as a subquery in the select list."};
        return item;
    }
    if (node.kind() == "RangeFunction") {
        const Expr function = expression(body["functions"].items().at(0).body()["items"].items().at(0));
        throw Refusal{function.offset, "The function " + function.text + " cannot be run as a table."};
    }
    if (node.kind() != "JoinExpr")
        throw Refusal{offset(body), "Only tables, subqueries and joins can stand in FROM."};
    item.sides.push_back(fromItem(body["larg"]));
    item.sides.push_back(fromItem(body["rarg"]));
    item.offset = item.sides[1].offset;
    if (body["alias"] || body["join_using_alias"])
        throw Refusal{item.offset, "An alias for a whole join cannot be run. Write the join as a subquery."};
    const std::string_view kind = body["jointype"].text();
    item.join = kind == "JOIN_LEFT"    ? JoinKind::Left
                : kind == "JOIN_RIGHT" ? JoinKind::Right
                : kind == "JOIN_FULL"  ? JoinKind::Full
                                       : JoinKind::Inner;
    item.natural = bool(body["isNatural"]);
    item.usingColumns = names(body["usingClause"]);
    item.on = optionalExpression(body["quals"]);
    return item;
}

std::vector<CommonTable> TreeReader::with(Node node) {
    std::vector<CommonTable> tables;
    for (const Node item : node["ctes"].items()) {
        const Node body = item.body();
        CommonTable table{.offset = offset(body)};
        if (body["ctequery"].kind() != "SelectStmt")
            throw Refusal{table.offset, "A write inside WITH cannot be run. Give it as a statement of its own."};
        if (body["search_clause"] || body["cycle_clause"])
            throw Refusal{table.offset, "SEARCH and CYCLE cannot be run."};
        table.name = spelled(body["ctename"].text());
        table.columns = names(body["aliascolnames"]);
        table.select = subselect(body["ctequery"]);
        table.recursive = bool(node["recursive"]);
        tables.push_back(std::move(table));
    }
    return tables;
}

std::shared_ptr<const Select> TreeReader::subselect(Node node) {
    return std::make_shared<const Select>(select(node.body()));
}

/// A long chain of unions leans left in the tree. It becomes a list, so that nothing has to recurse along it.
void TreeReader::readBranches(Node node, Select& result) {
    const auto standsAlone = [](Node side) {
        return !isSetOperation(side) || side["sortClause"] || side["limitCount"] || side["limitOffset"] ||
               side["withClause"];
    };
    std::vector<Node> chain{node};
    while (!standsAlone(chain.back()["larg"]))
        chain.push_back(chain.back()["larg"]);
    result.branches.push_back(select(chain.back()["larg"]));
    std::ranges::reverse(chain);
    for (const Node link : chain) {
        result.branches.push_back(select(link["rarg"]));
        const std::string_view name = link["op"].text();
        result.branches.back().setOperator = std::string(name.substr(name.find('_') + 1)) + (link["all"] ? " ALL" : "");
    }
    result.offset = result.branches[0].offset;
}

void TreeReader::readItems(Node node, Select& result) {
    const std::vector<Node> targets = node["targetList"].items();
    result.offset = targets.empty() ? lastOffset_ : offset(targets[0].body());
    result.items.reserve(targets.size());
    for (const Node target : targets) {
        SelectItem item{expression(target.body()["val"])};
        item.alias = spelled(target.body()["name"].text());
        Expr& value = item.value;
        if (value.kind == Expr::Kind::Call && value.text == topMarker) {
            result.withTies = value.arguments.size() > 1;
            result.limit = std::move(value.arguments.at(0));
            continue;
        }
        if (dialect_ == Dialect::SqlServer && value.kind == Expr::Kind::Compare && value.text == "=" &&
            value.arguments[0].kind == Expr::Kind::Column)
            item = SelectItem{value.arguments[1], spelled(value.arguments[0].text)};
        result.items.push_back(std::move(item));
    }
}

Select TreeReader::select(Node node) {
    const Descent descent(*this);
    Select result{.with = with(node["withClause"])};
    isSetOperation(node) ? readBranches(node, result) : readItems(node, result);
    if (node["intoClause"])
        throw Refusal{offset(node["intoClause"]["rel"]), "SELECT ... INTO cannot be run. Leave out the INTO."};
    if (const auto distinct = node["distinctClause"].items(); !distinct.empty()) {
        result.distinct = !distinct[0].body();
        if (!result.distinct)
            result.distinctOn = expressions(node["distinctClause"]);
    }
    for (const Node item : node["fromClause"].items())
        result.from.push_back(fromItem(item));
    result.where = optionalExpression(node["whereClause"]);
    result.groupBy = expressions(node["groupClause"]);
    result.having = optionalExpression(node["havingClause"]);
    for (const Node item : node["windowClause"].items())
        result.windows.push_back(window(item.body()));
    for (const Node row : node["valuesLists"].items())
        result.values.push_back(expressions(row.body()["items"]));
    if (!result.values.empty())
        result.offset = result.values[0].at(0).offset;
    result.order = sortKeys(node["sortClause"]);
    if (node["limitCount"])
        result.limit = expression(node["limitCount"]);
    result.skip = optionalExpression(node["limitOffset"]);
    result.withTies |= node["limitOption"].text() == "LIMIT_OPTION_WITH_TIES";
    return result;
}

void TreeReader::readInsert(Node node, ParsedStatement& result) {
    for (const Node column : node["cols"].items()) {
        const size_t at = offset(column.body());
        result.columns.push_back({spelled(column.body()["name"].text()), at});
    }
    result.defaultValues = !node["selectStmt"];
    if (!result.defaultValues)
        result.select = select(node["selectStmt"].body());
}

void TreeReader::readChange(Node node, ParsedStatement& result) {
    for (const Node item : node["targetList"].items()) {
        const Node target = item.body();
        const size_t at = offset(target);
        const std::vector<std::string> path = names(target["indirection"]);
        result.columns.push_back({spelled(path.empty() ? target["name"].text() : path.back()), at});
        if (!path.empty())
            result.columns.back().table = path.size() > 1 ? path[path.size() - 2] : target["name"].text();
        Node value = target["val"];
        if (value.kind() == "MultiAssignRef") {
            const std::vector<Node> row = value.body()["source"]["RowExpr"]["args"].items();
            if (std::ssize(row) != value.body()["ncolumns"].integer())
                throw Refusal{at, "A list of columns can only be set from a list of as many values."};
            value = row.at(value.body()["colno"].integer() - 1);
        }
        result.select.items.push_back({expression(value)});
    }
    for (const Node item : node[result.verb == ParsedStatement::Verb::Update ? "fromClause" : "usingClause"].items())
        result.select.from.push_back(fromItem(item));
    result.select.where = optionalExpression(node["whereClause"]);
}

ParsedStatement TreeReader::statement(Node node) {
    using enum ParsedStatement::Verb;
    const Node body = node.body();
    ParsedStatement result{.parameters = parameters_};
    if (node.kind() == "SelectStmt") {
        result.select = select(body);
        return result;
    }
    if (node.kind() != "InsertStmt" && node.kind() != "UpdateStmt" && node.kind() != "DeleteStmt")
        throw Refusal{respelling_.tokens[0].offset, "Only SELECT, INSERT, UPDATE and DELETE can be run."};
    result.verb = node.kind() == "InsertStmt" ? Insert : node.kind() == "UpdateStmt" ? Update : Delete;
    result.target = namedTable(body["relation"]);
    result.verb == Insert ? readInsert(body, result) : readChange(body, result);
    const std::vector<CommonTable> tables = with(body["withClause"]);
    result.select.with.insert(result.select.with.begin(), tables.begin(), tables.end());
    for (const Node item : body["returningList"].items()) {
        Expr value = expression(item.body()["val"]);
        if (value.kind == Expr::Kind::Call && value.text == tailMarker) {
            result.select.order = value.arguments.at(0).select->order;
            result.select.limit = value.arguments.at(0).select->limit;
            result.select.skip = value.arguments.at(0).select->skip;
        } else {
            result.returning.push_back(std::move(value));
        }
    }
    return result;
}

ParsedStatement parseStatement(std::string_view sql, Dialect dialect) {
    Respelling respelling = respell(sql, dialect);
    const ParseTree tree(respelling);
    return TreeReader(sql, respelling, dialect).statement(tree.statement());
}

} // namespace rowsmith::query
