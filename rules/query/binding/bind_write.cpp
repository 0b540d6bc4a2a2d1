#include "model/names.h"
#include "model/wording.h"
#include "rules/query/binding/binder.h"
#include "rules/query/query_error.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::query {
namespace {

using Kind = Expr::Kind;

/// Whether the value asks the source for the column's next number.
bool asksForId(const Expr& expr, const Column& column) {
    const bool next = sameName(expr.text, "nextval") && (expr.kind == Kind::Call || !expr.qualifier.empty());
    if (next && !column.generated)
        throw Refusal{expr.offset, fmt::format("{} is not known to be filled from a sequence. Say so under Sizes in "
                                               "production, or with edit change-column --generated.",
                                               column.name)};
    return column.generated && (next || expr.kind == Kind::Default || expr.kind == Kind::Null);
}

std::string countMismatch(std::string_view what, size_t values, size_t columns) {
    return fmt::format("This {} has {} for {}.", what, counted(values, "value"), counted(columns, "column"));
}

} // namespace

int Binder::writtenColumn(const WrittenColumn& column) const {
    const Table& table = writtenTable();
    const auto found = table.findColumn(column.name);
    if (found && *found < std::ssize(table.columns))
        return *found;
    std::vector<std::string> names;
    names.reserve(table.columns.size());
    for (const Column& each : table.columns)
        names.push_back(each.name);
    throw Refusal{column.offset,
                  fmt::format("{} has no column {}.{}", table.name, column.name, didYouMean(column.name, names))};
}

/// An expression from the table's definition: a DEFAULT or a computed column. The term views `sql`, which must last.
Term Binder::declared(const std::string& sql, int column, std::string_view what) {
    const std::string text = "SELECT " + sql;
    try {
        const ParsedStatement parsed = parseStatement(text, schema_.dialect);
        if (parsed.select.items.size() != 1 || !parsed.parameters.empty())
            throw Refusal{0, "It is not one value."};
        Term term = stored(value(parsed.select.items[0].value), column);
        term.written = sql;
        term.offset = parsed_.target.offset;
        return term;
    } catch (const Refusal& refusal) {
        throw Refusal{parsed_.target.offset, fmt::format("The {} of {} is {}. {}", what,
                                                         writtenTable().columns[column].name, sql, refusal.cause)};
    }
}

Term Binder::stored(const Expr& expr, int column) {
    const Column& target = writtenTable().columns[column];
    if (expr.kind != Kind::Default)
        return stored(value(expr), column);
    static const std::string noDefault = "NULL";
    return declared(target.defaultSql.empty() ? noDefault : target.defaultSql, column, "default");
}

/// The value as the source would store it in the written table's column.
Term Binder::stored(Term term, int column) {
    const Column& target = writtenTable().columns[column];
    const bool exactText =
        typing_.in(Dialect::Sqlite) && term.is(TypeKind::Decimal) && target.type.kind == TypeKind::Decimal;
    if (term.constantText() && term.isOpen() && target.type.isNumber())
        term = typing_.asNumber(std::move(term));
    if (term.isOpen() || (term.form != Term::Form::Dynamic && !exactText))
        term = typing_.convert(std::move(term), {.type = target.type});
    typing_.describe(term, Parameter::Role::Assigned, ColumnRef{-1, column});
    Term result =
        term.derived(fmt::format("rs_store({}, {}, {})", term.sql, statement_.write->table, column), target.type);
    result.collation = target.collation;
    result.parameter = term.parameter;
    if (term.constant)
        result.constant = fitValue(*term.constant, target.type);
    return result;
}

void Binder::assign(int column, Term stored, Query& query) {
    Assignment assignment{column};
    if (stored.fixed)
        assignment.value = deduction_.operandIndex(operandOf(stored));
    statement_.write->assignments.push_back(assignment);
    query.outputs.push_back({writtenTable().columns[column].name, std::move(stored)});
}

/// Assigns the computed columns whose inputs are written. `row` has each column's new value.
void Binder::bindComputed(std::vector<Term> row, Query& query) {
    const Table& table = writtenTable();
    Scope scope{.select = &parsed_.select, .relations = {{.table = &table}}, .clause = "a computed column"};
    const Setting current(scope_, &scope);
    for (int i = 0; i < std::ssize(row); ++i)
        scope.fields.push_back({0, i, std::make_shared<const Term>(std::move(row[i]))});
    for (int i = 0; i < std::ssize(table.columns); ++i) {
        if (table.columns[i].computedSql.empty())
            continue;
        Term term = declared(table.columns[i].computedSql, i, "expression");
        if (statement_.kind == StatementKind::Insert || term.sql.find("rs_store", 1) != std::string::npos) {
            scope.fields[i].value = std::make_shared<const Term>(term);
            assign(i, std::move(term), query);
        }
    }
}

std::vector<int> Binder::insertedColumns() const {
    const Table& table = writtenTable();
    std::vector<int> columns;
    for (const WrittenColumn& written : parsed_.columns) {
        const int column = writtenColumn(written);
        if (std::ranges::count(columns, column) > 0)
            throw Refusal{written.offset, fmt::format("The column {} is named twice.", written.name)};
        columns.push_back(column);
    }
    // Without a list, SQLite passes over computed columns, and SQL Server over identities too.
    for (int i = 0; parsed_.columns.empty() && !parsed_.defaultValues && i < std::ssize(table.columns); ++i) {
        const bool computed = !table.columns[i].computedSql.empty();
        if (typing_.in(Dialect::SqlServer) ? !computed && !table.columns[i].generated
                                           : !computed || !typing_.in(Dialect::Sqlite))
            columns.push_back(i);
    }
    return columns;
}

/// The values of a VALUES list. Takes out of `columns` those that the source fills.
std::vector<Term> Binder::insertedRows(std::vector<int>& columns, Query& query) {
    const std::vector<std::vector<Expr>>& rows = parsed_.select.values;
    statement_.write->insertedRows = static_cast<int>(rows.size());
    if (parsed_.columns.empty() && typing_.likePostgreSql() && rows[0].size() < columns.size())
        columns.resize(rows[0].size());
    for (const std::vector<Expr>& row : rows) {
        if (row.size() != columns.size())
            throw Refusal{row[0].offset, countMismatch("row", row.size(), columns.size())};
    }
    const std::string alias = newAlias();
    std::vector<std::string> lists(rows.size());
    std::vector<int> given;
    std::vector<Term> terms;
    for (size_t i = 0; i < columns.size(); ++i) {
        const Column& column = writtenTable().columns[columns[i]];
        const auto filled = [&](const std::vector<Expr>& row) {
            return asksForId(row[i], column) || (!column.computedSql.empty() && row[i].kind == Kind::Default);
        };
        if (std::ranges::all_of(rows, filled))
            continue;
        for (size_t row = 0; row < rows.size(); ++row) {
            Term term = filled(rows[row]) ? typing_.null() : stored(rows[row][i], columns[i]);
            lists[row] += (given.empty() ? "" : ", ") + term.sql;
            if (row == 0)
                terms.push_back(std::move(term));
        }
        given.push_back(columns[i]);
        if (rows.size() > 1) {
            terms.back() = terms.back().derived(fmt::format("{}.column{}", alias, given.size()), column.type);
            terms.back().fixed = false;
        }
    }
    if (rows.size() > 1) {
        std::string sql;
        for (const std::string& list : lists)
            sql += (sql.empty() ? "(" : ", (") + (list.empty() ? "NULL" : list) + ")";
        query.from = {{fmt::format("(VALUES {}) AS {}", sql, alias)}};
    }
    columns = std::move(given);
    return terms;
}

std::vector<Term> Binder::selectedRows(const std::vector<int>& columns, Query& query) {
    Query source = bindSelect(parsed_.select, {});
    if (source.outputs.size() != columns.size())
        throw Refusal{parsed_.select.offset, countMismatch("SELECT", source.outputs.size(), columns.size())};
    for (size_t i = 0; i < columns.size(); ++i) {
        if (Term& term = source.outputs[i].term; typing_.refreshed(term).isOpen())
            term = stored(std::move(term), columns[i]);
    }
    query = wrapped(std::move(source));
    std::vector<Term> terms;
    terms.reserve(columns.size());
    for (size_t i = 0; i < columns.size(); ++i)
        terms.push_back(stored(query.outputs[i].term, columns[i]));
    query.outputs.clear();
    return terms;
}

Query Binder::bindInsert() {
    statement_.write = Write{.table = findTable(parsed_.target), .insertedRows = parsed_.defaultValues ? 1 : 0};
    const Table& table = writtenTable();
    Scope scope = scopeFor(parsed_.select, {});
    scope.clause = "VALUES";
    const Setting current(scope_, &scope);
    Query query;
    std::vector<int> columns = insertedColumns();
    const std::vector<Term> terms = parsed_.defaultValues           ? std::vector<Term>()
                                    : parsed_.select.values.empty() ? selectedRows(columns, query)
                                                                    : insertedRows(columns, query);
    std::vector<Term> row;
    for (int i = 0; i < std::ssize(table.columns); ++i) {
        const Column& column = table.columns[i];
        const auto given = std::ranges::find(columns, i);
        const bool filled = column.generated || !column.computedSql.empty();
        row.push_back(typing_.convert(typing_.null(), {.type = column.type}));
        if (given != columns.end() && !column.computedSql.empty())
            throw Refusal{parsed_.target.offset,
                          fmt::format("The column {} is computed and cannot be written.", column.name)};
        if (given != columns.end())
            row[i] = terms[given - columns.begin()];
        else if (!filled && !column.defaultSql.empty())
            row[i] = declared(column.defaultSql, i, "default");
        else if (!filled && !column.nullable)
            throw Refusal{parsed_.target.offset,
                          fmt::format("The column {} needs a value: it is NOT NULL and has no default.", column.name)};
        else
            continue;
        assign(i, row[i], query);
    }
    bindComputed(std::move(row), query);
    if (query.outputs.empty())
        query.outputs.push_back({"", typing_.null()});
    return query;
}

} // namespace rowsmith::query
