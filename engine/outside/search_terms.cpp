#include "engine/outside/search_terms.h"

#include "model/collation.h"
#include "model/keywords.h"
#include "model/layout/ordered_bytes.h"

#include <QCryptographicHash>
#include <fmt/core.h>

#include <algorithm>

namespace rowsmith {
namespace {

// Lucene refuses a term of more than 32,766 characters, and Solr a query of more than 1,024 clauses.
constexpr size_t mostIdentityBytes = 16'000;
constexpr size_t mostValueBytes = 128;
constexpr size_t mostTestsInAll = 100;
constexpr size_t mostTestsInAny = 400;

constexpr size_t digestBytes = 8;
constexpr size_t gramLength = 3;
/// Starts every term, so that an empty text has one.
constexpr char termStart = 'x';
constexpr char beyondHex = 'g';
constexpr std::string_view nullInId = "n";

void appendHex(std::string& out, std::string_view bytes) {
    size_t at = out.size();
    out.resize(at + 2 * bytes.size());
    for (const unsigned char byte : bytes) {
        out[at++] = "0123456789abcdef"[byte >> 4];
        out[at++] = "0123456789abcdef"[byte & 15];
    }
}

void appendDigest(std::string& out, std::string_view bytes) {
    const QByteArray digest = QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha256);
    appendHex(out, {digest.constData(), digestBytes});
}

std::string exactBytes(const Value& value, const Type& type) {
    std::string bytes;
    if (const auto* integer = std::get_if<int64_t>(&value))
        ordered::appendInteger(bytes, *integer, sizeof *integer);
    else if (const auto* real = std::get_if<double>(&value))
        ordered::appendDouble(bytes, *real);
    else if (const auto* blob = std::get_if<Blob>(&value))
        bytes = blob->bytes;
    else if (type.kind == TypeKind::Decimal)
        ordered::appendDecimal(bytes, Decimal::parse(std::get<std::string>(value)).value_or(Decimal{}));
    else
        bytes = std::get<std::string>(value);
    return bytes;
}

/// Throws InputError if the bytes end too soon.
Value valueOf(std::string_view bytes, const Type& type) {
    if (type.isInteger() || type.kind == TypeKind::Boolean)
        return ordered::takeInteger(bytes, sizeof(int64_t));
    if (type.kind == TypeKind::Double)
        return ordered::takeDouble(bytes);
    if (type.kind == TypeKind::Decimal)
        return ordered::takeDecimal(bytes).text(type.scale);
    return type.kind == TypeKind::Binary ? Value(Blob{std::string(bytes)}) : Value(std::string(bytes));
}

void appendIdPart(std::string& out, const Value& value, const Type& type) {
    if (isNull(value))
        out += nullInId;
    else
        appendHex(out, exactBytes(value, type));
    out += '-';
}

/// Equal for equal values, and in their order unless the collation is linguistic.
std::string comparableBytes(const Value& value, const Column& column) {
    if (column.type.kind == TypeKind::Text && column.collation.folds())
        return foldText(std::get<std::string>(value), column.collation);
    return exactBytes(value, column.type);
}

std::string startOfTerm(std::string_view bytes) {
    std::string term(1, termStart);
    appendHex(term, bytes.substr(0, mostValueBytes));
    return term;
}

std::string valueTerm(const Value& value, const Column& column) {
    const std::string bytes = comparableBytes(value, column);
    std::string term = startOfTerm(bytes);
    if (bytes.size() > mostValueBytes)
        appendDigest(term, bytes);
    return term;
}

template <typename Item>
void keepDistinct(std::vector<Item>& items) {
    std::ranges::sort(items);
    items.erase(std::ranges::unique(items).begin(), items.end());
}

/// One from each character on, so the last two are short, and a short keyword is the start of some gram.
std::vector<std::string_view> gramsOf(std::string_view text) {
    const auto after = [&](size_t at) {
        at += at < text.size() ? 1 : 0;
        while (at < text.size() && (text[at] & 0xC0) == 0x80)
            ++at;
        return at;
    };
    std::vector<std::string_view> grams;
    grams.reserve(text.size());
    for (size_t at = 0; at < text.size(); at = after(at))
        grams.push_back(text.substr(at, after(after(after(at))) - at));
    return grams;
}

TermTest startingWith(int field, std::string_view bytes) {
    const std::string start = startOfTerm(bytes);
    return {.field = field, .from = start, .before = start + beyondHex};
}

void addKeywordTests(std::vector<TermTest>& tests, int field, const Row& keywords) {
    for (const Value& keyword : keywords) {
        const auto& text = std::get<std::string>(keyword);
        std::vector<std::string_view> grams = gramsOf(text);
        if (grams.size() < gramLength) {
            tests.push_back(startingWith(field, text));
            continue;
        }
        grams.resize(grams.size() - (gramLength - 1));
        keepDistinct(grams);
        for (const std::string_view gram : grams)
            tests.push_back({.field = field, .terms = {startOfTerm(gram)}});
    }
}

/// Nothing for a test that terms cannot make.
std::optional<TermTest> rangeFor(int field, const ValueTest& test, const Column& column) {
    if (test.values.size() != 1)
        return std::nullopt;
    const bool isText = column.type.kind == TypeKind::Text;
    if (test.comparison == Comparison::StartsWith) {
        const auto* start = std::get_if<std::string>(&test.values.front());
        const bool spelledAlike =
            isText || (!column.collation.folds() && !column.type.isNumber() && column.type.kind != TypeKind::Boolean);
        return start && spelledAlike ? std::optional(startingWith(field, *start)) : std::nullopt;
    }
    const bool below = test.comparison == Comparison::Less || test.comparison == Comparison::LessOrEqual;
    const bool above = test.comparison == Comparison::Greater || test.comparison == Comparison::GreaterOrEqual;
    if ((!below && !above) || (isText && (column.collation.linguistic || !column.type.labels.empty())))
        return std::nullopt;

    const std::string bytes = comparableBytes(test.values.front(), column);
    std::string bound = startOfTerm(bytes);
    // Terms that were cut to the same start are in no order, so all of them pass.
    if (bytes.size() > mostValueBytes)
        bound.append(below ? 1 : 0, beyondHex);
    else if (test.comparison == Comparison::LessOrEqual || test.comparison == Comparison::Greater)
        bound += '0';
    TermTest range = startingWith(field, "");
    (below ? range.before : range.from) = bound;
    return range;
}

/// A value's field has one term, so two ranges of it are one. Returns false if that is empty.
bool addRange(std::vector<TermTest>& tests, TermTest range) {
    const auto other = std::ranges::find_if(
        tests, [&](const TermTest& test) { return test.field == range.field && test.terms.empty(); });
    if (other != tests.end()) {
        range.from = std::max(range.from, other->from);
        range.before = std::min(range.before, other->before);
        tests.erase(other);
    }
    tests.push_back(std::move(range));
    return tests.back().from < tests.back().before;
}

std::string describe(const Column& column) {
    const Collation collation = column.type.kind == TypeKind::Text ? column.collation : Collation{};
    const TypeKind kind = column.type.isInteger() ? TypeKind::BigInt : column.type.kind;
    return fmt::format("{} {} {}{:d}{:d};", toHex(column.name), EnumNames<TypeKind>::values[static_cast<size_t>(kind)],
                       static_cast<int>(collation.letterCase), collation.accentBlind, collation.padSpace);
}

} // namespace

DocumentFormat::DocumentFormat(const Schema& schema, const SearchIndexLayout& index)
    : name_(index.name), indexed_(index.columns) {
    if (index.table < 0 || index.columns.empty())
        throw InputError(fmt::format("The search index {} has no columns", index.name));
    const Table& table = schema.tables[index.table];
    identity_ = table.identity();
    for (int column = 0; column < table.width(); ++column)
        columns_.push_back(table.column(column));

    std::string description = fmt::format("1;{};", toHex(table.name));
    for (const int column : identity_)
        description += describe(columns_[column]);
    description += ';';
    for (int place = 0; place < std::ssize(indexed_); ++place) {
        const int column = indexed_[place];
        description += describe(columns_[column]);
        fields_.push_back({fmt::format("value{}", place), column, false});
        if (const TypeKind kind = columns_[column].type.kind; kind == TypeKind::Text || kind == TypeKind::Json)
            fields_.push_back({fmt::format("grams{}", place), column, true});
    }
    appendDigest(signature_, description);
}

std::string DocumentFormat::id(const Row& row) const {
    std::string id;
    for (const int column : identity_)
        appendIdPart(id, row[column], columns_[column].type);
    if (id.size() - identity_.size() > 2 * mostIdentityBytes)
        throw InputError(
            fmt::format("The search index {} cannot hold a row whose key has more than 16,000 bytes", name_));
    std::string version;
    for (const int column : indexed_)
        appendIdPart(version, row[column], columns_[column].type);
    appendDigest(id, version);
    return id;
}

std::optional<Row> DocumentFormat::identityOf(std::string_view id) const {
    Row row(columns_.size());
    for (const int column : identity_) {
        const size_t end = id.find('-');
        if (end == std::string_view::npos)
            return std::nullopt;
        const std::string_view part = id.substr(0, end);
        id.remove_prefix(end + 1);
        if (part == nullInId)
            continue;
        const std::optional<std::string> bytes = fromHex(part);
        if (!bytes)
            return std::nullopt;
        const Type& type = columns_[column].type;
        try {
            row[column] = valueOf(*bytes, type);
        } catch (const InputError&) {
            return std::nullopt;
        }
        if (exactBytes(row[column], type) != *bytes || fitValue(row[column], type) != row[column])
            return std::nullopt;
    }
    return id.size() == 2 * digestBytes ? std::optional(std::move(row)) : std::nullopt;
}

void DocumentFormat::appendTerms(std::string& out, const SearchField& field, const Row& row,
                                 std::string_view lead) const {
    const Value& value = row[field.column];
    if (isNull(value))
        return;
    if (!field.grams) {
        out.append(lead).append(valueTerm(value, columns_[field.column])) += ' ';
        return;
    }
    const std::string loose = looseText(std::get<std::string>(value));
    std::vector<std::string_view> grams = gramsOf(loose);
    // Engines drop repeats themselves, and only a long text has enough of them to repay the sort.
    if (grams.size() > mostValueBytes)
        keepDistinct(grams);
    for (const std::string_view gram : grams) {
        out.append(lead) += termStart;
        appendHex(out, gram);
        out += ' ';
    }
}

std::optional<std::vector<TermTest>> DocumentFormat::tests(const std::vector<ValueTest>& conjunction) const {
    std::vector<TermTest> tests;
    for (const ValueTest& test : conjunction) {
        const bool grams = test.comparison == Comparison::Contains;
        const auto found = std::ranges::find_if(
            fields_, [&](const SearchField& field) { return field.column == test.column && field.grams == grams; });
        if (found == fields_.end())
            continue;
        const int field = static_cast<int>(found - fields_.begin());
        const Column& column = columns_[test.column];
        if (grams) {
            addKeywordTests(tests, field, test.values);
        } else if (test.comparison == Comparison::Equal) {
            if (test.values.empty())
                return std::nullopt;
            TermTest& equal = tests.emplace_back(TermTest{.field = field});
            for (const Value& value : test.values)
                equal.terms.push_back(valueTerm(value, column));
            keepDistinct(equal.terms);
        } else if (auto range = rangeFor(field, test, column); range && !addRange(tests, std::move(*range))) {
            return std::nullopt;
        }
    }
    // Where there are too many, those of a long keyword are the ones to spare.
    std::ranges::stable_partition(tests, [&](const TermTest& test) { return !fields_[test.field].grams; });
    tests.resize(std::min(tests.size(), mostTestsInAll));
    return tests;
}

std::optional<TermQuery> DocumentFormat::query(const RowCondition& condition) const {
    auto all = tests(condition.all);
    if (!all)
        return std::nullopt;
    TermQuery query{.all = std::move(*all)};
    for (const std::vector<ValueTest>& conjunction : condition.any) {
        if (auto alternative = tests(conjunction))
            query.any.push_back(std::move(*alternative));
    }
    if (query.any.empty())
        return condition.any.empty() ? std::optional(std::move(query)) : std::nullopt;
    for (std::vector<TermTest>& alternative : query.any)
        alternative.resize(std::min(alternative.size(), mostTestsInAny / query.any.size()));
    if (std::ranges::any_of(query.any, &std::vector<TermTest>::empty))
        query.any.clear();
    return query;
}

} // namespace rowsmith
