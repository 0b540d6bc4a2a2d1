#include "rules/query/binding/binder.h"

#include "rules/query/query_error.h"

#include <algorithm>

namespace rowsmith {
namespace query {

Binder::Binder(const Schema& schema, const ParsedStatement& parsed)
    : schema_(schema), parsed_(parsed), typing_(schema.dialect, parsed.parameters),
      comparisons_(typing_, schema, statement_.uses) {}

void Binder::finishes(const std::string& work) {
    if (std::ranges::count(statement_.finishing, work) == 0)
        statement_.finishing.push_back(work);
}

void Binder::describeResult(const Query& query) {
    for (const auto& [name, term, summarises] : query.outputs) {
        ResultColumn result{.name = name, .collation = term.collation};
        if (term.form == Term::Form::Typed || term.isInterval())
            result.type = term.isInterval() ? Type() : term.type;
        statement_.results.push_back(std::move(result));
    }
    statement_.singleRow = query.singleRow;
    statement_.order = query.order;
    if (query.skip)
        statement_.offset = deduction_.operandIndex(operandOf(*query.skip));
    if (query.drivers.empty())
        return;
    if (query.extreme) {
        statement_.earlyStop = {.rows = deduction_.operandIndex({"1", "1", Value(int64_t{1})}),
                                .extreme = true,
                                .drivers = query.drivers,
                                .order = {*query.extreme}};
    } else if (query.plain && query.limit) {
        statement_.earlyStop = {.rows = deduction_.operandIndex(operandOf(*query.limit)),
                                .drivers = query.drivers,
                                .order = query.order,
                                .moreOrder = query.moreOrder};
    }
}

BoundStatement Binder::bind() {
    using Verb = ParsedStatement::Verb;
    statement_.kind = static_cast<StatementKind>(parsed_.verb);
    Query query = parsed_.verb == Verb::Select   ? bindSelect(parsed_.select, {})
                  : parsed_.verb == Verb::Insert ? bindInsert()
                                                 : bindChange();
    for (Output& output : query.outputs)
        output.term = typing_.refreshed(std::move(output.term));
    describeResult(query);
    statement_.sql = query.sql();
    if (query.limit || query.skip)
        query.ending.resize(std::min(query.ending.rfind(" LIMIT "), query.ending.size()));
    statement_.unlimitedSql = query.sql() + (query.ending.empty() ? " ORDER BY " : ", ");
    collectColumns(statement_.sql, statement_.uses);
    comparisons_.describeIndexes(statement_.uses);
    deduction_.conclude(schema_, statement_);
    statement_.parameters = typing_.takeParameters();
    return std::move(statement_);
}

} // namespace query

BoundStatement bindStatement(const Schema& schema, std::string_view sql) {
    try {
        const query::ParsedStatement parsed = query::parseStatement(sql, schema.dialect);
        return query::Binder(schema, parsed).bind();
    } catch (const query::Refusal& refusal) {
        throw QueryError(sql, refusal.offset, refusal.cause);
    }
}

} // namespace rowsmith
