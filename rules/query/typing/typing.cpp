#include "rules/query/typing/typing.h"

#include "model/decimal.h"
#include "model/import/source_types.h"
#include "rules/query/hooks.h"
#include "rules/query/syntax/tree.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace rowsmith::query {
namespace {

using enum TypeKind;
using Form = Term::Form;

constexpr int mostDigits = 10'000;

Term shape(Type type, Form form = Form::Typed) {
    return {.form = form, .type = std::move(type)};
}

Term dynamic() {
    return shape({}, Form::Dynamic);
}

/// `replacement` at the place of `term`.
Term inPlaceOf(const Term& term, Term replacement) {
    replacement.offset = term.offset;
    replacement.written = term.written;
    return replacement;
}

/// The same value in another spelling, so it keeps its origin.
Term respelled(const Term& term, std::string sql, Type type) {
    Term result = term.derived(std::move(sql), std::move(type));
    result.origin = term.origin;
    return result;
}

int precisionOf(const Term& integer) {
    if (integer.constant)
        return static_cast<int>(displayText(*integer.constant).size());
    return integer.is(BigInt) ? 19 : integer.is(Integer) ? 10 : 5;
}

} // namespace

std::string castSql(const std::string& sql, TypeKind kind) {
    return fmt::format("rs_cast({}, {})", sql, static_cast<int>(kind));
}

Typing::Typing(Dialect dialect, const std::vector<std::string>& parameterNames)
    : dialect_(dialect), defaultCollation_(sourceCollation("", dialect)),
      parameterForms_(parameterNames.size(), Form::Open) {
    for (const std::string& name : parameterNames)
        parameters_.push_back({.name = name});
}

Term Typing::null() const {
    return {.sql = "NULL", .form = Form::Open, .constant = Value(), .fixed = true};
}

Term Typing::string(const std::string& text) const {
    if (text.empty() && in(Dialect::Oracle))
        return null();
    return {
        .sql = sqlLiteral(text), .form = Form::Open, .collation = defaultCollation_, .constant = text, .fixed = true};
}

Term Typing::number(const std::string& text, size_t offset) const {
    const auto exact = Decimal::parse(text);
    if (!exact || std::abs(exact->exponent) > mostDigits || exact->digits.size() > mostDigits)
        throw Refusal{offset, "This number is out of range."};
    const size_t point = text.find('.');
    const bool scientific = text.find_first_of("eE") != std::string::npos;
    if (const auto whole = point == std::string::npos && !scientific ? fitValue(text, {BigInt}) : std::nullopt)
        return constantTerm(*whole, {std::in_range<int32_t>(std::get<int64_t>(*whole)) ? Integer : BigInt});
    if (scientific && (in(Dialect::MySql) || in(Dialect::SqlServer) || in(Dialect::Sqlite))) {
        if (const auto real = fitValue(text, {Double}))
            return constantTerm(*real, {Double});
        throw Refusal{offset, "This number is out of range."};
    }
    const int scale =
        point == std::string::npos || scientific ? exact->scale() : static_cast<int>(text.size() - point - 1);
    // SQLite's "1." is a double, which the point in "1.0" records.
    const int shown = in(Dialect::Sqlite) ? std::max(scale, 1) : scale;
    return constantTerm(exact->text(shown), decimalType(shown, std::max(exact->exponent, 0) + shown));
}

Term Typing::parameter(int index) const {
    return refreshed({.sql = fmt::format("?{}", index + 1),
                      .form = Form::Open,
                      .collation = defaultCollation_,
                      .parameter = index,
                      .fixed = true});
}

Term Typing::refreshed(Term term) const {
    if (term.isOpen() && term.parameter && parameterForms_[*term.parameter] != Form::Open) {
        term.form = parameterForms_[*term.parameter];
        term.type = {parameters_[*term.parameter].type.kind};
    }
    return term;
}

void Typing::describe(const Term& term, Parameter::Role role, std::optional<ColumnRef> column) {
    if (!term.parameter)
        return;
    Parameter& parameter = parameters_[*term.parameter];
    if (parameter.role == Parameter::Role::Other && (!parameter.column || role != Parameter::Role::Other)) {
        parameter.role = role;
        parameter.column = column;
    }
}

Term Typing::commonNumber(const Term& one, const Term& other, Purpose purpose) const {
    if (one.is(Double) || other.is(Double))
        return in(Dialect::Sqlite) && one.type.kind != other.type.kind ? dynamic() : shape({Double});
    if (one.isInteger() && other.isInteger())
        return shape({std::max(one.type.kind, other.type.kind)});
    // In SQLite the literal in coalesce(n, 0.5) is a double, beside which an integer stays an integer.
    const auto isColumn = [](const Term& term) { return term.is(TypeKind::Decimal) && !term.constant; };
    if (in(Dialect::Sqlite) && !isColumn(one) && !isColumn(other) && purpose == Purpose::Result)
        return dynamic();
    const bool varies = one.scale() < 0 || other.scale() < 0;
    return shape(decimalType(varies ? -1 : std::max(one.scale(), other.scale()),
                             varies ? 0 : std::max(one.type.precision, other.type.precision)));
}

Term Typing::common(const Term& one, const Term& other, Purpose purpose) const {
    if (one.form == Form::Dynamic || other.form == Form::Dynamic)
        return dynamic();
    if (one.isNumber() && other.isNumber())
        return commonNumber(one, other, purpose);
    if (one.form == other.form && one.type.kind == other.type.kind) {
        Term model = shape({.kind = one.type.kind, .zoned = one.type.zoned || other.type.zoned}, one.form);
        if (one.type.labels == other.type.labels)
            model.type.labels = one.type.labels;
        return model;
    }
    if (one.isText() && other.isText())
        return shape({Text});
    if (one.isTemporal() && other.isTemporal() && !one.is(Time) && !other.is(Time))
        return in(Dialect::Sqlite) ? shape({Text}) : shape({Timestamp});
    const Term& rest = one.isText() ? other : one;
    if (one.isText() || other.isText()) {
        const bool asText = in(Dialect::Sqlite) || (in(Dialect::Generic) && rest.isNumber());
        if (asText && (!rest.isNumber() || (rest.constant && purpose == Purpose::Comparison)) && !rest.is(Binary))
            return shape({Text});
        if (in(Dialect::MySql) && !rest.is(Binary) && (rest.isNumber() || purpose == Purpose::Result))
            return shape({purpose == Purpose::Result ? Text : Double});
        if (!in(Dialect::Sqlite))
            return shape({rest.type.kind}, rest.form);
    }
    if (in(Dialect::Sqlite))
        return dynamic();
    refuse(other,
           fmt::format("The types {} and {} do not go together. Add a CAST.", one.typeWords(), other.typeWords()));
}

Term Typing::modelOf(std::span<const Term> terms, Purpose purpose) const {
    std::optional<Term> model;
    for (const Term& term : terms) {
        if (!term.isOpen())
            model = model ? common(*model, term, purpose) : term;
    }
    if (!model)
        return shape({Text});
    // SQLite's literal 0.5 is exact only beside a declared decimal.
    if (in(Dialect::Sqlite) && model->is(TypeKind::Decimal) &&
        std::ranges::none_of(terms, [](const Term& term) { return term.is(TypeKind::Decimal) && !term.constant; }))
        return dynamic();
    return shape(model->type, model->form);
}

Term Typing::unify(std::span<Term> terms, Purpose purpose) {
    for (Term& term : terms)
        term = refreshed(std::move(term));
    Term model = modelOf(terms, purpose);
    // Beside a number, a string is the number that it spells.
    const bool staysText = purpose == Purpose::Result && (in(Dialect::MySql) || in(Dialect::Sqlite));
    bool changed = false;
    for (Term& term : terms) {
        const std::string* text = term.isOpen() ? term.constantText() : nullptr;
        if (!text || model.isText() || model.form != Form::Typed)
            continue;
        if (staysText && !(model.isTemporal() && in(Dialect::MySql) && readTime(*text, model.type.kind)))
            term.form = Form::Typed;
        else if (model.isNumber() && (Decimal::parse(*text) || in(Dialect::MySql)) &&
                 !(model.is(Boolean) && likePostgreSql()))
            term = inPlaceOf(term, number(Decimal::parse(*text) ? *text : leadingNumber(*text), term.offset));
        changed |= !term.isOpen();
    }
    if (changed)
        model = modelOf(terms, purpose);
    const Term& leader = *std::ranges::max_element(terms, {}, [](const Term& term) {
        return std::pair(term.collationRank, term.isText() || term.constantText());
    });
    model.collation = leader.collationRank == Term::CollationRank::Default ? defaultCollation_ : leader.collation;
    model.collationRank = leader.collationRank;
    model.fixed = std::ranges::all_of(terms, &Term::fixed);
    model.oracleTimestamp = std::ranges::any_of(terms, &Term::oracleTimestamp);
    if (purpose == Purpose::Result && std::ranges::all_of(terms, &Term::isNull))
        return null();
    for (Term& term : terms) {
        term = convert(std::move(term), model);
        term.collation = model.collation;
        if (model.is(TypeKind::Decimal) && term.scale() < 0 && !term.isNull())
            model.type = decimalType(-1);
        if (purpose == Purpose::Result && term.constantText() &&
            std::ranges::count(model.type.labels, *term.constantText()) == 0)
            model.type.labels.clear();
    }
    if (purpose == Purpose::Result && in(Dialect::MySql))
        model.type.labels.clear();
    return model;
}

Term Typing::readLiteral(Term term, const Term& model) const {
    const std::string text = *term.constantText();
    if (model.isInterval())
        return term.derived(fmt::format("rs_interval_of({})", term.sql), {}, Form::Interval);
    if (model.form == Form::Dynamic || model.isText()) {
        term.form = Form::Typed;
        return term;
    }
    std::optional<Value> value;
    if (model.isTemporal()) {
        auto time = readTime(text, model.type.kind);
        // These cut a time of day off a literal that meets a date. The others compare it.
        if (time && model.is(Date) && (in(Dialect::PostgreSql) || in(Dialect::SqlServer)))
            time->resize(10);
        value = time;
    } else if (model.is(Binary) && likePostgreSql() && text.starts_with("\\x")) {
        if (const auto bytes = fromHex(text.substr(2)))
            value = Blob{*bytes};
    } else if (!model.is(Binary) || !in(Dialect::Sqlite)) {
        value = fitValue(text, {model.isInteger() && !model.is(Boolean) ? BigInt : model.type.kind});
    }
    if (value)
        return inPlaceOf(term, constantTerm(*value, {model.type.kind}));
    if (!in(Dialect::Sqlite))
        refuse(term, fmt::format("'{}' is not a valid {}.", text.substr(0, 60), model.typeWords()));
    return term.derived(term.sql, {}, Form::Dynamic);
}

Term Typing::convert(Term term, const Term& model) {
    term = refreshed(std::move(term));
    if (!term.isOpen())
        return convertTyped(std::move(term), model);
    if (term.constantText())
        return readLiteral(std::move(term), model);
    if (term.parameter) {
        // A parameter beside a value of unknown type is most likely a number.
        const bool unknown = model.form == Form::Dynamic;
        parameters_[*term.parameter].type = unknown ? Type{Double} : model.type;
        parameterForms_[*term.parameter] = unknown ? Form::Dynamic : model.isInterval() ? Form::Interval : Form::Typed;
        return refreshed(std::move(term));
    }
    term.form = model.form;
    term.type = model.type;
    return term;
}

Term Typing::convertTyped(Term term, const Term& model) {
    const TypeKind kind = model.type.kind;
    if (model.form == Form::Dynamic)
        return native(std::move(term));
    if (model.isInterval()) {
        if (!term.isInterval() && !term.isText())
            refuse(term, fmt::format("An interval is needed here, not a {}.", term.typeWords()));
        return term.isInterval() ? term : term.derived("rs_interval_of(" + term.sql + ")", {}, Form::Interval);
    }
    if (term.is(kind) || (term.isInteger() && model.isInteger()) || (term.isText() && kind == Text))
        return term;
    if (model.isText())
        return asText(std::move(term));
    if (term.constant && term.isExact() && (kind == TypeKind::Decimal || kind == Double)) {
        const Type type = kind == Double ? Type{Double} : decimalType(0, precisionOf(term));
        if (const auto value = fitValue(term.isNull() ? Value() : Value(displayText(*term.constant)), type))
            return inPlaceOf(term, constantTerm(*value, type));
    }
    if (term.isInteger() && kind == TypeKind::Decimal) {
        const std::string sql = term.parameter ? castSql(term.sql, kind) : "CAST(" + term.sql + " AS TEXT)";
        Term exact = respelled(term, sql, decimalType(0, precisionOf(term)));
        exact.parameter = term.parameter;
        return exact;
    }
    if (term.is(Date) && kind == Timestamp) {
        Term time = respelled(term, castSql(term.sql, kind), {Timestamp});
        time.parameter = term.parameter;
        return time;
    }
    const bool sameFamily = (term.isNumber() && model.isNumber()) || (term.isTemporal() && model.isTemporal());
    if (!sameFamily && !term.isText() && term.form != Form::Dynamic && !(term.is(Binary) && kind == Uuid))
        refuse(term, fmt::format("A value of type {} is needed here, not {}.", model.typeWords(), term.typeWords()));
    if (term.is(TypeKind::Decimal) && model.isInteger())
        term.sql = fmt::format("rs_round({}, 0, {})", term.sql,
                               static_cast<int>(in(Dialect::SqlServer) ? Rounding::TowardZero : Rounding::HalfAway));
    return term.derived(castSql(term.sql, kind), {kind});
}

Term Typing::asText(Term term) {
    if (term.isNull())
        return inPlaceOf(term, constantTerm({}, {Text}));
    if (term.constantInteger() && !term.is(Boolean))
        return inPlaceOf(term, constantTerm(displayText(*term.constant), {Text}));
    std::string sql = term.sql;
    if (in(Dialect::Sqlite))
        sql = "CAST(" + native(term).sql + " AS TEXT)";
    else if (term.is(Boolean) && likePostgreSql())
        sql = fmt::format("CASE {} WHEN 1 THEN 'true' WHEN 0 THEN 'false' END", sql);
    else if (term.is(Timestamp) && term.type.zoned && in(Dialect::PostgreSql))
        sql = fmt::format("({} || '+00')", sql);
    else if (term.is(TypeKind::Decimal))
        sql = fmt::format("rs_decimal_text({}, {})", sql, term.scale());
    else if (term.is(Binary) && likePostgreSql())
        sql = fmt::format("CASE WHEN {0} NOT NULL THEN '\\x' || lower(hex({0})) END", sql);
    else if (!term.isTemporal() && !term.is(Uuid) && !term.isInterval() && !term.isText())
        sql = castSql(sql, Text);
    Term text = term.derived(std::move(sql), {Text});
    if (text.collationRank == Term::CollationRank::Default)
        text.collation = defaultCollation_;
    return text;
}

Term Typing::native(Term term) {
    if (!term.is(TypeKind::Decimal))
        return term.isOpen() ? closed(std::move(term)) : term;
    if (term.constant)
        return as(std::move(term), Double);
    return term.derived(fmt::format("CAST({} AS NUMERIC)", term.sql), {}, Form::Dynamic);
}

Term Typing::closed(Term term) {
    term = refreshed(std::move(term));
    return term.isOpen() ? as(std::move(term), Text) : term;
}

Term Typing::asNumber(Term term, const Term& beside) {
    term = refreshed(std::move(term));
    if (term.isNumber() || term.form == Form::Dynamic)
        return term;
    if (const std::string* text = term.constantText(); text && (Decimal::parse(*text) || in(Dialect::MySql)))
        return inPlaceOf(term, number(Decimal::parse(*text) ? *text : leadingNumber(*text), term.offset));
    if (term.isOpen() && beside.isNumber() && !beside.is(Boolean))
        return convert(std::move(term), shape(beside.constant ? Type{beside.type.kind} : beside.type));
    if (in(Dialect::Sqlite) && !term.parameter)
        return term.derived(term.sql, {}, Form::Dynamic);
    return as(std::move(term), in(Dialect::MySql) || in(Dialect::Sqlite) ? Double : TypeKind::Decimal);
}

Term Typing::asTemporal(Term term) {
    term = refreshed(std::move(term));
    if (term.isTemporal())
        return term;
    const std::string* text = term.constantText();
    const bool timeOfDay = text && text->size() > 2 && (*text)[2] == ':';
    return as(std::move(term), timeOfDay ? Time : text && text->size() <= 10 && in(Dialect::MySql) ? Date : Timestamp);
}

Term Typing::nonEmpty(Term term) const {
    if (in(Dialect::Oracle) && term.is(Text) && !term.constant)
        term.sql = "nullif(" + term.sql + " COLLATE BINARY, '')";
    return term;
}

} // namespace rowsmith::query
