#include "rules/query/binding/comparisons.h"

#include "model/keywords.h"
#include "model/wording.h"
#include "rules/query/hooks.h"

#include <fmt/core.h>

#include <algorithm>

namespace rowsmith::query {
namespace {

using Kind = Condition::Kind;
using Role = Parameter::Role;
using enum Comparison;

// The customary guesses, where nothing is known of the values.
constexpr double equalShare = 0.1;
constexpr double rangeShare = 1.0 / 3;
constexpr double patternShare = 0.1;

Comparison comparisonNamed(std::string_view name) {
    static constexpr std::array<std::string_view, 6> names{"=", "<>", "<", "<=", ">", ">="};
    return name == "is" ? Equal : static_cast<Comparison>(std::ranges::find(names, name) - names.begin());
}

Comparison mirrored(Comparison comparison) {
    static constexpr std::array mirror{Equal, NotEqual, Greater, GreaterOrEqual, Less, LessOrEqual};
    return mirror.at(static_cast<size_t>(comparison));
}

bool isOrdered(Comparison comparison) {
    return comparison != Equal && comparison != NotEqual;
}

Role roleOf(Comparison comparison) {
    static constexpr std::array roles{Role::Equal, Role::Other, Role::Upper, Role::Upper, Role::Lower, Role::Lower};
    return roles.at(static_cast<size_t>(comparison));
}

Truth truth(std::string sql, Condition condition) {
    return {typed(std::move(sql), TypeKind::Boolean), std::move(condition)};
}

void addStrict(Condition& condition, const Term& term) {
    if (term.origin)
        condition.strict.push_back(*term.origin);
}

void makeTest(Condition& condition, const Term& column, Comparison comparison, std::vector<Operand> operands) {
    condition.kind = Kind::Test;
    condition.column = *column.origin;
    condition.comparison = comparison;
    condition.operands = std::move(operands);
}

} // namespace

Comparisons::Comparisons(Typing& typing, const Schema& schema, const std::vector<TableUse>& uses)
    : typing_(typing), schema_(schema), uses_(uses) {}

const Column& Comparisons::columnOf(const Origin& origin) const {
    return schema_.tables[uses_[origin.column.use].table].column(origin.column.column);
}

bool Comparisons::comparesAsColumn(const Term& term, bool ordered) const {
    if (!term.origin || !term.isText())
        return term.origin.has_value();
    const Collation& own = columnOf(*term.origin).collation;
    return term.collation.sameEquality(own) &&
           (!ordered || (term.collation.linguistic == own.linguistic && term.type.labels.empty()));
}

bool Comparisons::testable(const Term& column, const Term& operand, bool ordered) const {
    if (!operand.fixed || !comparesAsColumn(column, ordered))
        return false;
    if (column.isNumber() && !column.is(TypeKind::Boolean))
        return operand.isNumber() || operand.form == Term::Form::Dynamic;
    return operand.is(column.type.kind) || (column.isText() && operand.isText()) ||
           (column.isInteger() && operand.isInteger());
}

bool Comparisons::neverNull(const Term& term) const {
    if (term.origin)
        return !term.origin->nullExtended && !columnOf(*term.origin).nullable;
    return term.constant && !term.isNull();
}

/// SQLite compares a time with the text from date() or datetime(), which agrees with the time's order except at
/// midnight.
Condition Comparisons::sqliteTimeTest(Comparison comparison, const Term& column, const Term& operand) const {
    Condition test{.exact = false};
    if (typing_.in(Dialect::Sqlite) && column.origin && column.isTemporal() && !column.is(TypeKind::Time) &&
        operand.fixed && comparison != NotEqual &&
        (operand.sql.starts_with("date(") || operand.sql.starts_with("datetime(")))
        makeTest(test, column,
                 comparison == Less      ? LessOrEqual
                 : comparison == Greater ? GreaterOrEqual
                                         : comparison,
                 {operandOf(operand)});
    return test;
}

void Comparisons::noteLookup(const Term& key, const Term& sought) {
    const bool converted = key.sql.starts_with("CAST(") && key.is(TypeKind::Decimal);
    if (!key.origin || sought.fixed || !(converted || (indexedFrom && key.origin->column.use >= *indexedFrom)))
        return;
    const std::string column = fmt::format("c{}", key.origin->column.column);
    lookups_[{key.origin->column.use, sought.origin ? sought.origin->column.use : -1}].emplace(
        key.origin->column.column,
        (converted ? "CAST(" + column + " AS TEXT)" : column) + collateClause(key, Comparing::Equality));
}

void Comparisons::describeIndexes(std::vector<TableUse>& uses) const {
    for (const auto& [between, keys] : lookups_) {
        std::vector<std::string> parts;
        for (const auto& [column, sql] : keys) {
            // The comparison may stand in a part of the statement that nobody reads.
            if (std::ranges::count(uses[between.first].columns, column) > 0)
                parts.push_back(sql);
        }
        if (!parts.empty())
            uses[between.first].indexKeys.push_back(joined(parts));
    }
}

Condition Comparisons::relate(std::string_view name, Term& left, Term& right) {
    const Comparison comparison = comparisonNamed(name);
    const bool ordered = isOrdered(comparison);
    Condition condition = sqliteTimeTest(comparison, left, right);
    condition.exact = condition.kind == Kind::Other;
    condition.selectivity = {ordered ? rangeShare : comparison == Equal ? equalShare : 1 - equalShare};
    // A change of letter case leaves about as many values as the column has.
    if (const auto recased = right.fixed  ? left.caseOf()
                             : left.fixed ? right.caseOf()
                                          : std::nullopt;
        recased && comparison == Equal)
        condition.selectivity = {.oneValueOf = recased->column};
    addStrict(condition, left);
    addStrict(condition, right);
    const auto leftOrigin = left.origin;
    const auto rightOrigin = right.origin;

    std::array terms{std::move(left), std::move(right)};
    Term model = typing_.unify(terms, Typing::Purpose::Comparison);
    left = std::move(terms[0]);
    right = std::move(terms[1]);
    // Only PostgreSQL compares an enum by its labels' order.
    left.type.labels = right.type.labels = typing_.likePostgreSql() ? model.type.labels : std::vector<std::string>();
    if (leftOrigin)
        typing_.describe(right, roleOf(comparison), leftOrigin->column);
    if (rightOrigin)
        typing_.describe(left, roleOf(mirrored(comparison)), rightOrigin->column);

    condition.twoValued = neverNull(left) && neverNull(right);
    if (testable(left, right, ordered)) {
        makeTest(condition, left, comparison, {operandOf(right)});
    } else if (testable(right, left, ordered)) {
        makeTest(condition, right, mirrored(comparison), {operandOf(left)});
    } else if (comparison == Equal && comparesAsColumn(left, false) && comparesAsColumn(right, false) &&
               model.form == Term::Form::Typed &&
               (left.isExact() ? columnOf(*left.origin).type.isNumber() == columnOf(*right.origin).type.isNumber()
                               : columnOf(*left.origin).type.kind == columnOf(*right.origin).type.kind)) {
        condition.kind = Kind::Join;
        condition.column = *left.origin;
        condition.other = *right.origin;
    }
    return condition;
}

Truth Comparisons::compare(std::string_view name, Term left, Term right) {
    if (name == "is" && (left.isNull() || right.isNull()))
        return isNull(left.isNull() ? right : left);
    Condition condition = relate(name, left, right);
    const bool ordered = isOrdered(comparisonNamed(name));
    if (comparisonNamed(name) == Equal) {
        noteLookup(left, right);
        noteLookup(right, left);
    }
    if (name == "is") {
        // Where one side is never NULL it is true just when = is, but its opposite is not <>.
        const bool plain = (left.constant && !left.isNull()) || (right.constant && !right.isNull()) ||
                           neverNull(left) || neverNull(right);
        condition = plain ? std::move(condition) : Condition{.selectivity = {equalShare}};
        condition.exact = false;
        condition.strict.clear();
    }
    return truth(
        fmt::format("({} {} {})", collated(left, ordered ? Comparing::Order : Comparing::Equality), name, right.sql),
        std::move(condition));
}

Truth Comparisons::compareRows(std::string_view name, const std::vector<Term>& left, const std::vector<Term>& right) {
    if (left.size() != right.size())
        refuse(right.at(0), "The two sides have different numbers of values.");
    if (left.size() == 1)
        return compare(name, left[0], right[0]);
    std::vector<Truth> parts;
    if (!isOrdered(comparisonNamed(name))) {
        for (size_t i = 0; i < left.size(); ++i)
            parts.push_back(compare(name, left[i], right[i]));
        return junction(name == "<>" ? Kind::Any : Kind::All, std::move(parts));
    }
    // (a, b) > (x, y) is a >= x AND (a > x OR a = x AND b > y), whose first part bounds a scan.
    const std::string strict(name.substr(0, 1));
    for (size_t i = 0; i < left.size(); ++i) {
        std::vector<Truth> steps;
        for (size_t j = 0; j <= i; ++j)
            steps.push_back(compare(j < i ? "=" : i + 1 < left.size() ? strict : name, left[j], right[j]));
        parts.push_back(junction(Kind::All, std::move(steps)));
    }
    return junction(Kind::All, {compare(strict + "=", left[0], right[0]), junction(Kind::Any, std::move(parts))});
}

Truth Comparisons::inList(Term subject, std::vector<Term> values) {
    const auto alike = [&](const Term& value) {
        return value.fixed && (value.isOpen()    ? !subject.isOpen()
                               : value.isExact() ? subject.isExact()
                                                 : value.is(subject.type.kind));
    };
    if (values.size() < 2 || !std::ranges::all_of(values, alike)) {
        std::vector<Truth> parts;
        parts.reserve(values.size());
        for (Term& value : values)
            parts.push_back(compare("=", subject, std::move(value)));
        return junction(Kind::Any, std::move(parts));
    }
    Condition condition{.selectivity = {std::min(0.5, equalShare * static_cast<double>(values.size()))}};
    addStrict(condition, subject);
    const auto origin = subject.origin;
    values.insert(values.begin(), std::move(subject));
    typing_.unify(values, Typing::Purpose::Comparison);
    std::string list;
    std::vector<Operand> operands;
    for (const Term& value : std::span(values).subspan(1)) {
        list += (list.empty() ? "" : ", ") + value.sql;
        if (origin)
            typing_.describe(value, Role::Equal, origin->column);
        if (testable(values[0], value, false))
            operands.push_back(operandOf(value));
    }
    if (operands.size() + 1 == values.size())
        makeTest(condition, values[0], Equal, std::move(operands));
    return truth(fmt::format("({} IN ({}))", collated(values[0], Comparing::Equality), list), std::move(condition));
}

Truth Comparisons::isNull(const Term& term) const {
    Condition condition{.twoValued = true, .selectivity = {equalShare}};
    if (term.origin)
        makeTest(condition, term, IsNull, {});
    return truth("(" + term.sql + " IS NULL)", std::move(condition));
}

Truth Comparisons::truthOf(Term term) {
    if (term.origin && term.is(TypeKind::Boolean))
        return compare("=", std::move(term), constantTerm(1, {TypeKind::Boolean}));
    if (term.isOpen() || (term.isText() && typing_.likePostgreSql()))
        term = typing_.as(std::move(term), TypeKind::Boolean);
    if (term.constantInteger() && *term.constantInteger() != 0)
        return junction(Kind::All, {});
    Condition condition;
    addStrict(condition, term);
    return truth(term.is(TypeKind::Boolean) ? term.sql : "(NOT NOT " + term.sql + ")", std::move(condition));
}

Condition Comparisons::prefixTest(const Term& text, const Term& pattern, const Term& escape,
                                  const Collation& folding) const {
    Condition test{.exact = false, .selectivity = {patternShare}};
    addStrict(test, text);
    if (!text.origin || !pattern.fixed || !escape.fixed || pattern.startsWithWildcard)
        return test;
    const Collation& own = columnOf(*text.origin).collation;
    bool alike = folding.letterCase == own.letterCase && folding.accentBlind == own.accentBlind;
    Operand start{fmt::format("rs_pattern_start({}, {})", pattern.sql, escape.sql), std::string(pattern.written)};
    if (pattern.constantText() && escape.constantText()) {
        const auto [fixed, rest] =
            patternStart(*pattern.constantText(), *escape.constantText(), typing_.in(Dialect::SqlServer));
        if (fixed.empty())
            return test;
        const bool caseless = std::ranges::none_of(fixed, [](unsigned char c) { return c >= 0x80 || std::isalpha(c); });
        alike |= caseless && !folding.accentBlind && !own.accentBlind;
        test.exact = rest == "%" && !(own.padSpace && fixed.ends_with(' '));
        start = {sqlLiteral(fixed), sqlLiteral(fixed), fixed};
    }
    if (alike)
        makeTest(test, text, StartsWith, {std::move(start)});
    return test;
}

Condition Comparisons::withKeywords(Condition prefix, const std::optional<Origin>& column, const Term& pattern,
                                    const Term& escape) const {
    const std::string* mark = escape.constantText();
    if ((prefix.kind == Kind::Test && prefix.exact) || !column || columnOf(*column).type.kind != TypeKind::Text ||
        !pattern.fixed || !mark || (pattern.constantText() && keywordsOf(*pattern.constantText()).empty()))
        return prefix;
    // The planner estimates a keyword's share itself.
    Condition test{.kind = Kind::Test,
                   .column = *column,
                   .comparison = Contains,
                   .operands = {operandOf(pattern)},
                   .exact = false,
                   .strict = prefix.strict,
                   .selectivity = {1}};
    if (!mark->empty() && *mark != "\\")
        test.operands = {{fmt::format("replace({}, {}, '%')", pattern.sql, escape.sql), std::string(pattern.written)}};
    if (prefix.kind != Kind::Test)
        return test;
    Condition both{.kind = Kind::All, .selectivity = prefix.selectivity};
    both.parts = {std::move(prefix), std::move(test)};
    return both;
}

Truth Comparisons::like(Term text, Term pattern, std::optional<Term> escape, bool caseBlind) {
    const auto origin = text.origin;
    const auto searched = origin ? origin : text.caseOf();
    std::array terms{text.is(TypeKind::Binary) ? typed(castSql(text.sql, TypeKind::Text), TypeKind::Text)
                                               : typing_.as(std::move(text), TypeKind::Text),
                     std::move(pattern)};
    if (!terms[1].isOpen())
        terms[1] = typing_.as(std::move(terms[1]), TypeKind::Text);
    terms[0].type.labels.clear();
    Collation folding = typing_.unify(terms, Typing::Purpose::Comparison).collation;
    if (searched) {
        typing_.describe(terms[1], Role::Pattern, searched->column);
        typing_.describe({.parameter = terms[1].keyword}, Role::Keyword, searched->column);
    }
    if (typing_.in(Dialect::Sqlite))
        folding = {.letterCase = Collation::Case::AsciiBlind};
    else if (caseBlind)
        folding.letterCase = Collation::Case::Blind;
    folding.linguistic = false;
    folding.padSpace = typing_.in(Dialect::SqlServer);
    const bool backslash = typing_.likePostgreSql() || typing_.in(Dialect::MySql);
    const Term mark =
        escape ? typing_.as(*escape, TypeKind::Text) : constantTerm(backslash ? "\\" : "", {TypeKind::Text});
    // PostgreSQL's CHAR(n) is matched with its padding.
    const bool padded = terms[0].collation.padSpace && terms[0].type.length > 0 &&
                        (typing_.in(Dialect::PostgreSql) || typing_.in(Dialect::Oracle));
    if (padded)
        terms[0].sql = fmt::format("rs_rpad({}, {}, ' ')", terms[0].sql, terms[0].type.length);
    return truth(
        fmt::format("rs_like({}, {}, {}, {})", terms[0].sql, terms[1].sql, mark.sql,
                    sqlLiteral(Ordering{.collation = folding}.name())),
        withKeywords(prefixTest(terms[0], terms[1], mark, folding), padded ? std::nullopt : searched, terms[1], mark));
}

} // namespace rowsmith::query
