#include "model/import/source_types.h"
#include "rules/query/binding/binder.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::query {
namespace {

using Kind = Expr::Kind;

constexpr size_t longestSql = 8 << 20;

void collectParameters(const Expr& expr, std::vector<int>& parameters) {
    if (expr.kind == Kind::Parameter)
        parameters.push_back(expr.number);
    for (const Expr& argument : expr.arguments)
        collectParameters(argument, parameters);
}

} // namespace

std::vector<const Expr*> conjunctsOf(const Expr& expr) {
    if (expr.kind != Kind::And)
        return {&expr};
    std::vector<const Expr*> conjuncts;
    for (const Expr& argument : expr.arguments)
        std::ranges::copy(conjunctsOf(argument), std::back_inserter(conjuncts));
    return conjuncts;
}

Term Binder::value(const Expr& expr) {
    return settled(operand(expr));
}

/// As value(), for arithmetic that goes on.
Term Binder::operand(const Expr& expr) {
    const int before = varying_;
    Term term = bareValue(expr);
    term.fixed = varying_ == before;
    term.offset = expr.offset;
    term.written = expr.written;
    if (term.sql.size() > longestSql)
        throw Refusal{expr.offset, "This expression is too large."};
    return term;
}

std::vector<Term> Binder::values(std::span<const Expr> exprs) {
    std::vector<Term> terms;
    terms.reserve(exprs.size());
    for (const Expr& expr : exprs)
        terms.push_back(value(expr));
    return terms;
}

std::vector<Term> Binder::row(const Expr& expr) {
    if (expr.kind == Kind::Row && expr.arguments.empty())
        throw Refusal{expr.offset, "A row needs at least one value."};
    return values(expr.kind == Kind::Row ? std::span(expr.arguments) : std::span(&expr, 1));
}

Term Binder::bareValue(const Expr& expr) {
    switch (expr.kind) {
    case Kind::Null:
        return typing_.null();
    case Kind::Boolean:
        return constantTerm(int64_t{expr.text == "1"}, {TypeKind::Boolean});
    case Kind::Number:
        return typing_.number(expr.text, expr.offset);
    case Kind::String:
        return typing_.string(expr.text);
    case Kind::Blob:
        return constantTerm(Blob{expr.text}, {TypeKind::Binary});
    case Kind::Parameter:
        return typing_.parameter(expr.number);
    case Kind::Column:
        return column(expr);
    case Kind::Operator: {
        Term left = operand(expr.arguments[0]);
        if (expr.arguments.size() == 1)
            return unaryOperation(typing_, expr.text, std::move(left));
        return binaryOperation(typing_, expr.text, std::move(left), operand(expr.arguments[1]));
    }
    case Kind::Subquery: {
        Term term = scalar(expr, subquery(*expr.select));
        term.origin.reset();
        return term;
    }
    case Kind::Call:
        return call(expr);
    case Kind::Case:
    case Kind::SimpleCase:
        return choice(expr);
    case Kind::Cast:
        return castOf(expr);
    case Kind::Collate:
        return collate(expr);
    case Kind::OuterMark:
        throw Refusal{expr.offset, "(+) can only mark a column in the WHERE of tables that are joined by commas."};
    case Kind::Default:
        throw Refusal{expr.offset, "DEFAULT can only be the whole value of a column."};
    case Kind::Star:
        throw Refusal{expr.offset, "* can only stand in a select list or in COUNT(*)."};
    case Kind::Row:
        throw Refusal{expr.offset, "A row of values can only be compared with another."};
    default:
        return condition(expr).term;
    }
}

/// A parameter inside an expression that meets a column is best drawn from that column's values.
void Binder::lendColumn(const std::vector<Term>& columns, const Expr& other) {
    if (columns.size() != 1 || !columns[0].origin || other.arguments.empty())
        return;
    std::vector<int> parameters;
    collectParameters(other, parameters);
    for (const int index : parameters) {
        if (const Term parameter = typing_.parameter(index); parameter.is(columns[0].type.kind))
            typing_.describe(parameter, Parameter::Role::Other, columns[0].origin->column);
    }
}

Truth Binder::condition(const Expr& expr) {
    const std::vector<Expr>& arguments = expr.arguments;
    std::vector<Truth> parts;
    switch (expr.kind) {
    case Kind::And:
    case Kind::Or:
        for (const Expr& argument : arguments)
            parts.push_back(condition(argument));
        return junction(expr.kind == Kind::And ? Condition::Kind::All : Condition::Kind::Any, std::move(parts));
    case Kind::Not:
        if (arguments[0].kind != Kind::IsNull || arguments[0].arguments[0].kind != Kind::Row)
            return negation(condition(arguments[0]));
        for (const Term& term : row(arguments[0].arguments[0]))
            parts.push_back(negation(comparisons_.isNull(term)));
        return junction(Condition::Kind::All, std::move(parts));
    case Kind::IsNull:
        for (const Term& term : row(arguments[0]))
            parts.push_back(comparisons_.isNull(term));
        return junction(Condition::Kind::All, std::move(parts));
    case Kind::IsTruth: {
        const Truth inner = expr.text == "TRUE" ? condition(arguments[0]) : negation(condition(arguments[0]));
        Truth truth{typed("(" + inner.term.sql + " IS 1)", TypeKind::Boolean)};
        if (inner.condition.kind == Condition::Kind::Test) {
            truth.condition = inner.condition;
            truth.condition.exact = false;
            truth.condition.strict.clear();
        }
        return truth;
    }
    case Kind::Compare: {
        if (arguments[1].kind == Kind::Subquery && expr.text == "=")
            return compareWithScalar(expr);
        std::vector<Term> left = row(arguments[0]);
        std::vector<Term> right = row(arguments[1]);
        lendColumn(left, arguments[1]);
        if (left.size() == 1 && right.size() == 1)
            return comparisons_.compare(expr.text, std::move(left[0]), std::move(right[0]));
        return comparisons_.compareRows(expr.text, left, right);
    }
    case Kind::Between: {
        const std::vector<Term> subject = row(arguments[0]);
        parts.push_back(comparisons_.compareRows(">=", subject, row(arguments[1])));
        parts.push_back(comparisons_.compareRows("<=", subject, row(arguments[2])));
        return junction(Condition::Kind::All, std::move(parts));
    }
    case Kind::Like: {
        const std::vector<Term> terms = values(arguments);
        lendColumn({terms[0]}, arguments[1]);
        return comparisons_.like(terms[0], terms[1], terms.size() > 2 ? std::optional(terms[2]) : std::nullopt,
                                 expr.text == "ilike");
    }
    case Kind::Any:
        return !expr.select ? anyOf(expr) : expr.text == "=" ? inSubquery(expr) : comparedWithSome(expr);
    case Kind::Exists:
        return exists(expr);
    default:
        return comparisons_.truthOf(value(expr));
    }
}

Truth Binder::anyOf(const Expr& expr) {
    const std::vector<Term> subject = row(expr.arguments[0]);
    const auto others = std::span(expr.arguments).subspan(1);
    if (subject.size() == 1 && expr.text == "=")
        return comparisons_.inList(subject[0], values(others));
    std::vector<Truth> parts;
    for (const Expr& other : others)
        parts.push_back(comparisons_.compareRows(expr.text, subject, row(other)));
    return junction(Condition::Kind::Any, std::move(parts));
}

void Binder::noteRead(const Term& term) {
    varying_ += term.fixed ? 0 : 1;
    if (term.origin)
        reads_.push_back(term.origin->column);
}

Term Binder::column(const Expr& expr) {
    const bool bare = expr.qualifier.empty();
    for (Scope* scope = scope_; scope; scope = scope->outer) {
        if (std::optional<Term> term = scope->findColumn(expr)) {
            ++scope->reads;
            noteRead(*term);
            if (scope->clause.empty())
                scope->looseColumns.push_back({term->sql, term->origin, expr.offset});
            return std::move(*term);
        }
        if (scope != scope_ || !bare || !scope->aliasesVisible)
            continue;
        for (const SelectItem& item : scope->select->items) {
            if (sameName(item.alias, expr.text)) {
                const Setting once(scope->aliasesVisible, false);
                return value(item.value);
            }
        }
    }
    if (bare && (expr.text == "sysdate" || expr.text == "systimestamp" || expr.text.starts_with("utc_")))
        return callFunction(typing_, {expr.text, {}, expr.offset});
    if (bare && expr.text == "rownum") {
        if (!scope_->windowsAllowed || !scope_->select->order.empty())
            throw Refusal{expr.offset, "ROWNUM can be run as WHERE ROWNUM <= n, or in the select list of a query "
                                       "without ORDER BY."};
        scope_->windowed = true;
        ++varying_;
        return typed("row_number() OVER ()", TypeKind::BigInt);
    }
    // SQLite takes a quoted name that names nothing for a string.
    if (bare && typing_.in(Dialect::Sqlite) && expr.written.starts_with('"'))
        return typing_.string(expr.text);
    scope_->refuseUnknown(expr);
}

/// `results` has one more than `conditions`: the ELSE.
Term Binder::chosen(const std::vector<std::string>& conditions, std::vector<Term> results) {
    Term model = typing_.unify(results, Typing::Purpose::Result);
    if (model.isNull())
        return model;
    std::string sql = "CASE";
    for (size_t i = 0; i < conditions.size(); ++i)
        sql += fmt::format(" WHEN {} THEN {}", conditions[i], results[i].sql);
    Term result = model.derived(fmt::format("{} ELSE {} END", sql, results.back().sql), model.type, model.form);
    result.oracleTimestamp = model.oracleTimestamp;
    if (typing_.in(Dialect::Sqlite) && result.collationRank == Term::CollationRank::Column) {
        result.collation = {};
        result.collationRank = Term::CollationRank::Default;
    }
    return result;
}

Term Binder::choice(const Expr& expr) {
    const bool simple = expr.kind == Kind::SimpleCase;
    const Term subject = simple ? value(expr.arguments[0]) : Term();
    std::vector<std::string> conditions;
    std::vector<Term> results;
    for (size_t i = simple ? 1 : 0; i + 1 < expr.arguments.size(); i += 2) {
        const Expr& test = expr.arguments[i];
        conditions.push_back((simple ? comparisons_.compare("=", subject, value(test)) : condition(test)).term.sql);
        results.push_back(value(expr.arguments[i + 1]));
    }
    results.push_back(value(expr.arguments.back()));
    return chosen(conditions, std::move(results));
}

Term Binder::castOf(const Expr& expr) {
    // The parser's name tells TIMESTAMP WITH TIME ZONE from TIMESTAMP, and the user's tells NUMBER from FLOAT.
    const bool ownWord = typing_.in(Dialect::Sqlite) || (typing_.in(Dialect::Oracle) && !expr.text.starts_with("time"));
    std::string type = ownWord && expr.text != "interval" ? expr.qualifier : expr.text;
    for (size_t i = 1; i < expr.arguments.size() && !type.starts_with("time"); ++i)
        type += (i == 1 ? "(" : ",") + expr.arguments[i].text + (i + 1 == expr.arguments.size() ? ")" : "");
    return cast(typing_, value(expr.arguments[0]), type);
}

Term Binder::collate(const Expr& expr) {
    Term term = typing_.closed(value(expr.arguments[0]));
    if (term.isText() || term.form == Term::Form::Dynamic) {
        term.collation = sourceCollation(expr.text, typing_.dialect());
        term.collationRank = Term::CollationRank::Explicit;
        term.type.labels.clear();
        // DISTINCT and GROUP BY would fold it otherwise than its column does.
        if (term.origin && !term.collation.sameEquality(comparisons_.columnOf(*term.origin).collation))
            term.origin.reset();
    }
    return term;
}

} // namespace rowsmith::query
