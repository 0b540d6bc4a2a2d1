#include "rules/query/binding/binder.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::query {
namespace {

constexpr size_t mostBranches = 500; // SQLite's limit.

/// A query that reads these columns of a table that `source` defines.
Query reading(std::string source, const std::string& alias, const std::vector<Output>& outputs) {
    Query query{.outputs = outputs, .from = {{std::move(source)}}};
    for (size_t i = 0; i < outputs.size(); ++i) {
        query.outputs[i].term = outputOf(query, i, alias);
        query.outputs[i].term.origin.reset();
    }
    return query;
}

/// INTERSECT ALL and EXCEPT ALL, which SQLite lacks, pair the first copy of a row with the first, and so on.
std::string withCopyNumbers(const std::string& left, std::string_view operation, const std::string& right,
                            const std::vector<Output>& outputs) {
    std::string names;
    std::string keys;
    for (size_t i = 0; i < outputs.size(); ++i) {
        const std::string key = fmt::format("o{}{}", i, collateClause(outputs[i].term, Comparing::Equality));
        keys += (i > 0 ? ", " : "") + key;
        names += fmt::format("{}{} AS o{}", i > 0 ? ", " : "", key, i);
    }
    const std::string numbered = fmt::format("SELECT {}, row_number() OVER (PARTITION BY {}) FROM", names, keys);
    return fmt::format("SELECT {0} FROM ({1} ({2}) {3} {1} ({4}))", names, numbered, left, operation, right);
}

} // namespace

Query Binder::wrapped(Query inner) {
    const Relation relation = derivedRelation(std::move(inner));
    Query outer{.from = {{"", relation.query, relation.alias}}, .region = relation.query->region};
    for (int i = 0; i < relation.width(); ++i)
        outer.outputs.push_back({relation.columnName(i), relation.term(i)});
    return outer;
}

/// Makes `inner` the query, with its outputs as the columns that its ORDER BY can name.
void Binder::readFrom(Query inner, Query& query) {
    inner.region = query.region;
    query = std::move(inner);
    scope_->relations.push_back({.query = std::make_shared<const Query>(query)});
    for (int i = 0; i < std::ssize(query.outputs); ++i)
        scope_->fields.push_back({0, i, std::make_shared<const Term>(query.outputs[i].term)});
}

void Binder::bindValues(const Select& select, Query& query) {
    const Setting forbidding(scope_->clause, "VALUES");
    std::vector<std::vector<Term>> columns(select.values[0].size());
    for (const std::vector<Expr>& row : select.values) {
        if (row.size() != columns.size())
            throw Refusal{row[0].offset, "The rows of VALUES differ in length."};
        for (size_t i = 0; i < row.size(); ++i)
            columns[i].push_back(value(row[i]));
    }
    const std::string alias = newAlias();
    std::vector<Output> outputs;
    std::string names;
    for (std::vector<Term>& column : columns) {
        names += fmt::format("{}column{} AS o{}", outputs.empty() ? "" : ", ", outputs.size() + 1, outputs.size());
        outputs.push_back(
            {fmt::format("column{}", outputs.size() + 1), typing_.unify(column, Typing::Purpose::Result)});
    }
    std::string rows;
    for (size_t row = 0; row < select.values.size(); ++row) {
        for (size_t i = 0; i < columns.size(); ++i)
            rows += (i > 0 ? ", " : row > 0 ? "), (" : "") + columns[i][row].sql;
    }
    readFrom(reading(fmt::format("(SELECT {} FROM (VALUES ({}))) AS {}", names, rows, alias), alias, outputs), query);
}

/// Gives each column one type in all the branches, and returns those types.
std::vector<Term> Binder::unifyBranches(std::vector<Query>& branches, const Recursion* recursion) {
    std::vector<Term> models;
    for (size_t i = 0; i < branches[0].outputs.size(); ++i) {
        std::vector<Term> column;
        column.reserve(branches.size());
        for (const Query& branch : branches)
            column.push_back(branch.outputs[i].term);
        // The later branches have already read a recursive table's columns as the first branch types them.
        if (recursion && !column[0].isNull()) {
            models.push_back(recursion->start->outputs[i].term);
            for (Term& term : column)
                term = typing_.convert(std::move(term), models.back());
        } else {
            models.push_back(typing_.unify(column, Typing::Purpose::Result));
        }
        for (size_t j = 0; j < branches.size(); ++j) {
            branches[j].outputs[i].term = std::move(column[j]);
            if (!branches[j].distinct)
                branches[j].outputs[i].term.sql += collateClause(models.back(), Comparing::Equality);
        }
    }
    return models;
}

void Binder::bindCompound(const Select& select, const Place& place, Query& query) {
    if (select.branches.size() > mostBranches)
        throw Refusal{select.offset, fmt::format("A UNION may have up to {} branches.", mostBranches)};
    Recursion* recursion = place.recursion;
    std::vector<Query> branches;
    for (const Select& written : select.branches) {
        const int mentions = recursion ? recursion->mentions : 0;
        if (recursion)
            recursion->branch = &written;
        Query branch = bindSelect(written, {place.outer, scope_->commonNames, query.region});
        if (!branches.empty() && branch.outputs.size() != branches[0].outputs.size())
            throw Refusal{written.offset,
                          fmt::format("The sides of {} differ in their number of columns.", written.setOperator)};
        if (recursion && recursion->mentions > mentions) {
            if (recursion->mentions > mentions + 1 || !written.setOperator.starts_with("UNION") ||
                !branch.ending.empty() || !(branch.plain || written.distinct) || !select.order.empty())
                throw Refusal{written.offset, "A recursive branch must follow UNION, read its table once, and neither "
                                              "group, sort nor limit."};
            branch.filters += branch.filters.empty() ? " WHERE rs_step()" : " AND rs_step()";
        } else if (!branch.ending.empty() || !branch.with.empty() || branch.distinct) {
            branch = wrapped(std::move(branch));
        }
        if (recursion && branches.empty()) {
            Query start = reading("", recursion->alias, branch.outputs);
            start.region = -1;
            for (size_t i = 0; i < start.outputs.size(); ++i) {
                Term& term = start.outputs[i].term;
                if (branch.outputs[i].term.isNull() || (typing_.in(Dialect::Sqlite) && term.isNumber()))
                    term.form = Term::Form::Dynamic;
                else if (term.isOpen())
                    term.form = Term::Form::Typed;
                term.type = {term.isInteger() && !term.is(TypeKind::Boolean) ? TypeKind::BigInt : term.type.kind};
            }
            recursion->start = std::make_shared<const Query>(std::move(start));
        }
        branches.push_back(std::move(branch));
    }
    if (recursion && recursion->mentions == 0)
        recursion = nullptr;
    const std::vector<Term> models = unifyBranches(branches, recursion);
    std::vector<Output> outputs;
    outputs.reserve(models.size());
    for (size_t i = 0; i < models.size(); ++i)
        outputs.push_back({branches[0].outputs[i].name, models[i]});
    std::string sql = branches[0].sql();
    for (size_t i = 1; i < branches.size(); ++i) {
        const std::string& operation = select.branches[i].setOperator;
        if (operation.ends_with("ALL") && !operation.starts_with("UNION"))
            sql = withCopyNumbers(sql, operation.substr(0, operation.find(' ')), branches[i].sql(), outputs);
        else
            sql += fmt::format(" {} {}", operation, branches[i].sql());
        finishes(operation == "UNION ALL" ? "combines results" : "combines results without duplicates");
    }
    const std::string alias = recursion ? recursion->alias : newAlias();
    Query all = reading(recursion ? alias : derivedTable(sql, alias, false), alias, outputs);
    if (recursion) {
        all.with = fmt::format("WITH RECURSIVE {} AS ({}) ", alias, sql);
        deduction_.markUndescribed();
        finishes("follows a recursion");
    }
    readFrom(std::move(all), query);
}

} // namespace rowsmith::query
