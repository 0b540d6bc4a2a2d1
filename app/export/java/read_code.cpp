#include "app/export/java/read_code.h"

#include "model/wording.h"
#include "rules/plan/explain_access.h"

#include <fmt/core.h>

#include <map>

namespace rowsmith::javagen {
namespace {

std::string operatorOf(const Predicate& predicate) {
    static constexpr std::array names{"EQUAL",       "NOT_EQUAL",        "LESS",        "LESS_OR_EQUAL",
                                      "GREATER",     "GREATER_OR_EQUAL", "STARTS_WITH", "IS_NULL",
                                      "IS_NOT_NULL", "CONTAINS"};
    return fmt::format("Op.{}", names.at(static_cast<size_t>(predicate.comparison)));
}

} // namespace

ReadCode::ReadCode(const Declarations& declarations, const Analysis& analysis, const BoundStatement& statement,
                   OperandText operandText, Names& variables)
    : declarations_(declarations), analysis_(analysis), statement_(statement), operandText_(std::move(operandText)) {
    for (const TableUse& use : statement.uses)
        uses_.push_back(variables.variable(use.alias));
}

std::string ReadCode::term(ColumnRef column) const {
    return fmt::format("{}.column({})", uses_[column.use],
                       stringLiteral(tableOf(column.use).column(column.column).name));
}

/// Each after a comma.
std::string ReadCode::operands(const Predicate& predicate, const Type& type) const {
    std::string text;
    for (const int operand : predicate.operands)
        text += ", " + operandText_(statement_.operands[operand], type);
    return text;
}

std::string ReadCode::condition(const Table& table, const Predicate& predicate) const {
    const Column& column = table.column(predicate.column);
    return fmt::format("{}, {}{}", stringLiteral(column.name), operatorOf(predicate), operands(predicate, column.type));
}

std::vector<std::string> ReadCode::accessCalls(const Access& access) const {
    const HTableLayout& htable = analysis_.layout.htables[access.htable];
    const Node& entry = htable.nodes[access.feeds.front().node];
    const bool gets = access.kind == AccessKind::Get || access.kind == AccessKind::MultiGet;
    std::vector<std::string> calls{fmt::format("query.{}({})", gets ? "get" : "scan",
                                               declarations_.node({access.htable, access.feeds.front().node}))};
    int field = 0;
    const auto fieldType = [&] { return entry.field(field).codec.column->type; };
    for (const FieldMatch& match : access.matches) {
        if (match.kind == FieldMatch::Kind::Operands)
            calls.push_back(fmt::format(".keyIn({})", operands(*match.predicate, fieldType()).substr(2)));
        else if (match.kind == FieldMatch::Kind::Driver)
            calls.push_back(fmt::format(".keyFrom({})", term({access.driver, match.driverColumn})));
        else
            calls.emplace_back(".keyFixed()");
        ++field;
    }
    for (const Predicate* bound : {access.range.prefix, access.range.low, access.range.high}) {
        if (bound)
            calls.push_back(fmt::format(".keyBound({}{})", operatorOf(*bound), operands(*bound, fieldType())));
    }
    for (const auto& [cell, predicate] : access.filters)
        calls.push_back(fmt::format(".filter({}, {})", stringLiteral(htable.nodes[cell.node].alias),
                                    condition(analysis_.layout.table(htable.nodes[cell.node]), *predicate)));
    std::map<int, std::string> cells;
    for (const auto [node, cell] : access.cells) {
        const CellLayout& stored = htable.nodes[node].cells[cell];
        cells[node] += ", " + (stored.column < 0 ? "(String) null" : stringLiteral(stored.codec.column->name));
    }
    for (const auto& [node, names] : cells)
        calls.push_back(fmt::format(".cells({}{})", stringLiteral(htable.nodes[node].alias), names));
    for (const Feed& feed : access.feeds)
        calls.push_back(fmt::format(".gives({}, {}{})", uses_[feed.use], stringLiteral(htable.nodes[feed.node].alias),
                                    moreQuoted(tableOf(feed.use).columnNames(feed.columns))));
    if (access.buckets > 1)
        calls.emplace_back(".inEveryBucket()");
    if (access.alongside)
        calls.emplace_back(".alongside()");
    if (access.paged)
        calls.push_back(fmt::format(".stopsEarly({:.3g}, {}, {})", std::max(access.pageRows, 1e-6), access.orderField,
                                    access.reverse));
    return calls;
}

std::vector<std::string> ReadCode::outsideCalls(const Access& access) const {
    const Feed& feed = access.feeds.front();
    const Table& table = tableOf(feed.use);
    const OutsideRequest& request = access.outside;
    const bool searches = access.kind == AccessKind::Search;
    std::vector<std::string> calls{searches ? fmt::format("query.add(new SolrSearch({}, {}))", uses_[feed.use],
                                                          declarations_.searchIndex(request.searchIndex))
                                            : fmt::format("query.add(new SqlRead({}, {}{}))", uses_[feed.use],
                                                          declarations_.relation(statement_.uses[feed.use].table),
                                                          moreQuoted(table.columnNames(feed.columns)))};
    for (size_t i = 0; i < request.drivenColumns.size(); ++i)
        calls.push_back(fmt::format(".keyFrom({}, {})", stringLiteral(table.column(request.drivenColumns[i]).name),
                                    term({access.driver, request.driverColumns[i]})));
    if (access.driver >= 0 && !request.indexed)
        calls.emplace_back(".unindexed()");
    for (const auto& [column, descending, nullsFirst] : request.order)
        calls.push_back(fmt::format(".orderBy({}, {}, {})", stringLiteral(table.column(column.column).name), descending,
                                    nullsFirst));
    if (access.paged)
        calls.push_back(fmt::format(".stopsEarly({:.3g})", std::max(access.pageRows, 1e-6)));
    return calls;
}

std::string ReadCode::lines(const ReadPlan& plan, std::string_view indent) const {
    const std::string nextCall = fmt::format("\n{}        ", indent);
    std::string text;
    for (int index = 0; index < std::ssize(uses_); ++index) {
        const TableUse& use = statement_.uses[index];
        std::vector<std::string> calls{
            fmt::format("Use {} = query.use({})", uses_[index], declarations_.source(use.table))};
        for (const Predicate& predicate : use.predicates)
            calls.push_back(fmt::format(".where({})", condition(tableOf(index), predicate)));
        for (const auto& alternative : use.alternatives) {
            std::vector<std::string> all;
            all.reserve(alternative.size());
            for (const Predicate& predicate : alternative)
                all.push_back(fmt::format("new Condition({})", condition(tableOf(index), predicate)));
            calls.push_back(fmt::format(".or({})", joined(all)));
        }
        text += fmt::format("{}{};\n", indent, joined(calls, nextCall));
    }
    for (const Access& access : plan.accesses) {
        const PlanStep step = explainAccess(analysis_, statement_, access);
        std::string title = commentText(access.readsHTable() ? step.title : step.title + ": " + step.detail);
        std::ranges::replace(title, '\n', ' ');
        text += fmt::format("{0}// {1}\n{0}{2};\n", indent, title,
                            joined(access.readsHTable() ? accessCalls(access) : outsideCalls(access), nextCall));
    }
    return text;
}

} // namespace rowsmith::javagen
