#include "engine/outside/solr_forms.h"
#include "engine/remote/solr/scratch_cores.h"
#include "engine/remote/solr/solr_cores.h"
#include "engine/remote/solr/solr_search.h"
#include "model/collation.h"
#include "model/keywords.h"
#include "tests/search/listed_rows.h"
#include "tests/support/dice.h"

#include <QTest>
#include <fmt/core.h>
#include <unistd.h>

#include <limits>
#include <set>

using namespace rowsmith;
using namespace rowsmith::testing;
using namespace std::string_literals;

namespace {

/// Above every number that the system gives a process.
constexpr pid_t noProcess = std::numeric_limits<pid_t>::max();

/// The Solr that ROWSMITH_TEST_SOLR names, or else FTS5.
std::unique_ptr<SearchBackend> makeBackend() {
    const std::string url = qEnvironmentVariable("ROWSMITH_TEST_SOLR").toStdString();
    if (url.empty())
        return makeEmbeddedSearch();
    return std::make_unique<SolrSearch>(parseSolrUrl(url), std::stop_token(), SolrSearch::Cores::Scratch);
}

std::string randomText(Dice& dice) {
    static const std::vector<std::string> pieces{"a",  "b", "A",  "B",  "ab", " ",  "\0"s,    "é",     "É",  "e\u0301",
                                                 "ß",  "İ", "店", "茶", "😀", "\"", "*:*",    " OR ",  "\\", "{!x}",
                                                 "\n", "_", "%",  "-",  "#",  "ǅ",  "\uffff", "\u200d"};
    // Values of about 128 bytes are where terms are cut.
    std::string text(dice.oneIn(6) ? 125 + dice.below(5) : 0, 'q');
    for (int count = dice.below(5); count > 0; --count)
        text += dice.oneIn(2) ? pieces[dice.below(5)] : dice.pick(pieces);
    return text;
}

Value randomValue(Dice& dice, const Type& type) {
    std::string text = randomText(dice);
    if (type.kind == TypeKind::Boolean)
        text = dice.word({"0", "1"});
    else if (type.kind == TypeKind::BigInt)
        text = dice.word({"-9223372036854775808", "-256", "-1", "0", "1", "2", "255", "256", "9223372036854775807"});
    else if (type.kind == TypeKind::Double)
        text = dice.word({"-inf", "-1e300", "-1.5", "-0", "0", "1e-300", "0.1", "2", "10", "inf"});
    else if (type.kind == TypeKind::Decimal)
        text = dice.word({"-100", "-9.5", "-9.55", "-0.01", "0", "0.01", "9.5", "10", "100.01", "1e200"});
    else if (type.kind == TypeKind::Timestamp)
        text = dice.word({"0001-01-01", "1969-12-31 23:59:59.5", "2024-03-01", "2024-03-01 00:00:00.25", "9999-12-31"});
    else if (type.kind == TypeKind::Uuid)
        text = std::string(32, "09af"[dice.below(4)]);
    return fitValue(text, type).value();
}

Column randomColumn(Dice& dice, int number) {
    static constexpr std::array kinds{TypeKind::Text,    TypeKind::Text,      TypeKind::Text,   TypeKind::Text,
                                      TypeKind::Json,    TypeKind::BigInt,    TypeKind::Double, TypeKind::Decimal,
                                      TypeKind::Boolean, TypeKind::Timestamp, TypeKind::Uuid,   TypeKind::Binary};
    Column column{fmt::format("c\"{}", number), {dice.pick(kinds)}};
    column.type.scale = column.type.kind == TypeKind::Decimal && dice.oneIn(2) ? 2 : -1;
    if (column.type.kind == TypeKind::Text)
        column.collation = {.letterCase = static_cast<Collation::Case>(dice.below(3)),
                            .accentBlind = dice.oneIn(3),
                            .padSpace = dice.oneIn(3)};
    return column;
}

/// A random table, an index of it, and the rows that the index should hold.
class Trial {
public:
    explicit Trial(uint64_t seed) : dice(seed) {
        Table table{.name = "t"};
        for (int number = 0; number < 6; ++number) {
            table.columns.push_back(randomColumn(dice, number));
            if (table.columns.back().type.kind != TypeKind::Binary)
                index.columns.push_back(number);
        }
        for (int parts = dice.below(4); parts > 0; --parts)
            table.primaryKey.push_back(parts);
        schema.tables.push_back(std::move(table));
        rows = newRows(150);
    }

    const Table& table() const { return schema.tables.front(); }

    std::vector<Row> newRows(int tries) {
        std::vector<Row> made;
        for (; tries > 0; --tries) {
            Row row;
            for (const Column& column : table().columns) {
                const bool inKey = std::ranges::count(table().primaryKey, std::ssize(row)) > 0;
                row.push_back(!inKey && dice.oneIn(8) ? Value() : randomValue(dice, column.type));
            }
            if (table().hasSurrogate())
                row.emplace_back(std::ssize(used_));
            if (used_.insert(identity(row)).second)
                made.push_back(std::move(row));
        }
        return made;
    }

    RowCondition randomCondition() {
        RowCondition condition{randomTests(dice.below(3))};
        for (int alternatives = dice.oneIn(3) ? 1 + dice.below(3) : 0; alternatives > 0; --alternatives)
            condition.any.push_back(randomTests(1 + dice.below(2)));
        return condition;
    }

    Row identity(const Row& row) const { return project(row, table().identity()); }

    /// With `loosely`, it also has the rows that a search is allowed to add.
    std::multiset<Row> passing(const RowCondition& condition, bool loosely) const {
        std::multiset<Row> identities;
        for (const Row& row : rows) {
            const auto all = [&](const std::vector<ValueTest>& tests) {
                return std::ranges::all_of(tests, [&](const ValueTest& test) { return passes(row, test, loosely); });
            };
            if (all(condition.all) && (condition.any.empty() || std::ranges::any_of(condition.any, all)))
                identities.insert(identity(row));
        }
        return identities;
    }

    Dice dice;
    Schema schema;
    SearchIndexLayout index{"trial", 0};
    std::vector<Row> rows;

private:
    std::vector<ValueTest> randomTests(int count) {
        std::vector<ValueTest> tests;
        for (; count > 0; --count) {
            using enum Comparison;
            const int at = dice.pick(index.columns);
            const Column& column = table().columns[at];
            const auto value = [&] {
                const Value& held = dice.pick(rows)[at];
                return isNull(held) || dice.oneIn(4) ? randomValue(dice, column.type) : held;
            };
            ValueTest test{at, dice.pick(std::array{Equal, Less, LessOrEqual, Greater, GreaterOrEqual}), {value()}};
            if (column.type.kind == TypeKind::Text && !dice.oneIn(3)) {
                const QList<uint> text = QString::fromStdString(std::get<std::string>(value())).toUcs4();
                const std::u32string characters(text.begin(), text.end());
                const auto part = [&](size_t start) {
                    return QString::fromStdU32String(characters.substr(start, 1 + dice.below(characters.size() + 1)))
                        .toStdString();
                };
                test = {at, StartsWith, {foldText(part(0), column.collation)}};
                if (!dice.oneIn(3)) {
                    const auto keywords = keywordsOf(part(dice.below(characters.size() + 1)));
                    test = {at, Contains, Row(keywords.begin(), keywords.end())};
                }
            } else if (test.comparison == Equal && dice.oneIn(2)) {
                test.values.resize(dice.pick(std::array{0, 2, 40}));
                std::ranges::generate(test.values, value);
            }
            tests.push_back(std::move(test));
        }
        return tests;
    }

    bool passes(const Row& row, const ValueTest& test, bool loosely) const {
        const Column& column = table().columns[test.column];
        const Value& value = row[test.column];
        if (isNull(value))
            return loosely && test.comparison == Comparison::Contains && test.values.empty();
        const auto* text = std::get_if<std::string>(&value);
        if (test.comparison == Comparison::Contains)
            return std::ranges::all_of(test.values, [&](const Value& keyword) {
                const auto& word = std::get<std::string>(keyword);
                return looseText(*text).find(loosely ? word.substr(0, 3) : word) != std::string::npos;
            });
        if (loosely && text && text->size() >= 125 && test.comparison != Comparison::Equal)
            return true;
        return std::ranges::any_of(test.values, [&](const Value& operand) {
            const auto order = compareValues(value, operand, column.type, column.collation);
            switch (test.comparison) {
            case Comparison::Less:
                return order < 0;
            case Comparison::LessOrEqual:
                return order <= 0;
            case Comparison::Greater:
                return order > 0;
            case Comparison::GreaterOrEqual:
                return order >= 0;
            case Comparison::StartsWith:
                return foldText(*text, column.collation).starts_with(std::get<std::string>(operand));
            default:
                return order == 0;
            }
        });
    }

    std::set<Row> used_;
};

/// Empty if twenty random searches miss no row, and add only those that terms cannot tell from a match.
std::string faultInSearches(Trial& trial, SearchBackend& backend) {
    if (backend.count(trial.schema, trial.index) != std::ssize(trial.rows))
        return "the count is wrong";
    for (int number = 0; number < 20; ++number) {
        const RowCondition condition = trial.randomCondition();
        std::multiset<Row> found;
        for (const Row& row : rowsOf(*backend.search(trial.schema, trial.index, condition), number % 4 == 0 ? 37 : 0))
            found.insert(trial.identity(row));
        if (!std::ranges::includes(found, trial.passing(condition, false)))
            return fmt::format("search {} misses a row", number);
        if (!std::ranges::includes(trial.passing(condition, true), found))
            return fmt::format("search {} finds too much", number);
    }
    return {};
}

} // namespace

class SearchBackendTest : public QObject {
    Q_OBJECT

    std::unique_ptr<SearchBackend> backend_;

    size_t hits(const Shops& shops, const RowCondition& condition) {
        return rowsOf(*backend_->search(shops.schema, shops.index, condition)).size();
    }

private slots:
    void initTestCase() { backend_ = makeBackend(); }
    void cleanupTestCase() { backend_.reset(); }

    void searchesMatchAPlainFilter() {
        for (uint64_t seed = 1; seed <= 40; ++seed) {
            Trial trial(seed);
            backend_->build(trial.schema, trial.index, ListedRows(trial.rows), {});
            std::string fault = faultInSearches(trial, *backend_);
            QVERIFY2(fault.empty(), fmt::format("seed {}: {}", seed, fault).c_str());

            const auto kept = trial.rows.begin() + std::ssize(trial.rows) / 3;
            const std::vector<Row> removed(trial.rows.begin(), kept);
            trial.rows.erase(trial.rows.begin(), kept);
            std::ranges::move(trial.newRows(30), std::back_inserter(trial.rows));
            backend_->add(trial.schema, trial.index, trial.rows);
            backend_->remove(trial.schema, trial.index, removed);
            QCOMPARE(backend_->has(trial.schema, trial.index, removed), std::vector(removed.size(), false));
            QCOMPARE(backend_->has(trial.schema, trial.index, trial.rows), std::vector(trial.rows.size(), true));
            fault = faultInSearches(trial, *backend_);
            QVERIFY2(fault.empty(), fmt::format("seed {}, after writes: {}", seed, fault).c_str());
        }
    }

    void versionsOfARowStandSideBySide() {
        Shops shops(0);
        shops.schema.tables[0].columns[1].collation.letterCase = Collation::Case::Blind;
        const std::vector<Row> versions{{1, "tea"}, {1, "TEA"}, {1, ""}, {1, Value()}};
        backend_->build(shops.schema, shops.index, ListedRows({}), {});
        backend_->add(shops.schema, shops.index, versions);
        QCOMPARE(backend_->count(shops.schema, shops.index), 4);
        backend_->remove(shops.schema, shops.index, std::array{versions[0], versions[2], Row{2, "never there"}});
        QCOMPARE(backend_->has(shops.schema, shops.index, versions), (std::vector{false, true, false, true}));
        QCOMPARE(backend_->count(shops.schema, shops.index), 2);
        QCOMPARE(hits(shops, {{{1, Comparison::Equal, {"Tea"}}}}), 1U);
    }

    void hugeValuesAndConditionsAreTaken() {
        Shops shops(12'000);
        std::string essay;
        for (int number = 0; essay.size() < 1'000'000; ++number)
            essay += fmt::format("{:x}~", number * 7919);
        shops.rows.push_back({-1, essay});
        backend_->build(shops.schema, shops.index, ListedRows(shops.rows), {});
        QCOMPARE(hits(shops, {}), 12'001U);
        QCOMPARE(hits(shops, {{{1, Comparison::Equal, {essay}}}}), 1U);
        QCOMPARE(hits(shops, {{{1, Comparison::Equal, {essay + '.'}}}}), 0U);
        QCOMPARE(hits(shops, {{{1, Comparison::Contains, {looseText(essay.substr(5000, 50'000))}}}}), 1U);

        ValueTest in{1};
        RowCondition either;
        for (int64_t id = 0; id < 100'000; id += 2) {
            in.values.emplace_back(fmt::format("Shop {}", id));
            either.any.push_back({{1, Comparison::Equal, {in.values.back()}}, {1, Comparison::Contains, {"SHOP"}}});
        }
        QCOMPARE(hits(shops, {{in}}), 6000U);
        QVERIFY(hits(shops, either) >= 6000U);
        either.any.resize(400);
        QCOMPARE(hits(shops, either), 400U);
    }

    void testsThatTermsCannotMakeAreSkipped() {
        Shops shops(3);
        shops.schema.tables[0].columns[1].collation.linguistic = true;
        backend_->build(shops.schema, shops.index, ListedRows(shops.rows), {});
        QCOMPARE(hits(shops, {{{1, Comparison::Greater, {"apple"}}}}), 3U);
        QCOMPARE(hits(shops, {.any = {{{1, Comparison::Equal, {"none"}}}, {{0, Comparison::Equal, {1}}}}}), 3U);
    }

    void anUnfitIndexAnswersNothing() {
        Shops shops(9000);
        shops.index.name = "unfit";
        QVERIFY(errorOf([&] { hits(shops, {}); }).find("unfit") != std::string::npos);
        backend_->build(shops.schema, shops.index, ListedRows(shops.rows), {});

        Shops other = shops;
        other.index.columns = {0};
        QVERIFY(errorOf([&] { hits(other, {}); }).find("other columns") != std::string::npos);
        QVERIFY(errorOf([&] { backend_->add(other.schema, other.index, other.rows); }).find("other columns") !=
                std::string::npos);

        std::stop_source stop;
        const Progress midway{stop.get_token(), [&](std::string_view, double fraction) {
                                  if (fraction > 0)
                                      stop.request_stop();
                              }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, backend_->build(shops.schema, shops.index, ListedRows(shops.rows), midway));
        QVERIFY(errorOf([&] { hits(shops, {}); }).find("built") != std::string::npos);
    }

    void theLongestKeyIsStated() {
        Shops shops(0);
        shops.schema.tables[0].primaryKey = {1};
        backend_->build(shops.schema, shops.index, ListedRows({{1, std::string(16'000, 'k')}}), {});
        const std::array tooLong{Row{2, "fits"}, Row{3, std::string(16'001, 'k')}};
        QVERIFY(errorOf([&] { backend_->add(shops.schema, shops.index, tooLong); }).find("16,000") !=
                std::string::npos);
        QCOMPARE(hits(shops, {}), 1U);
    }

    void onlyTheCoresOfOurDeadProcessesAreAbandoned() {
        QVERIFY(isAbandoned(scratchPrefix(noProcess) + "a_shops"));
        QVERIFY(!isAbandoned(scratchPrefix(getpid()) + "a_shops"));
        QVERIFY(!isAbandoned(fmt::format("sample_0123456789ab_{}_a_shops", noProcess)));
        QVERIFY(!isAbandoned("sample_shops"));
    }

    void aSampleDropsAbandonedCores() {
        const std::string url = qEnvironmentVariable("ROWSMITH_TEST_SOLR").toStdString();
        if (url.empty())
            QSKIP("It needs ROWSMITH_TEST_SOLR.");
        const Shops shops(0);
        backend_->build(shops.schema, shops.index, ListedRows({{1, "tea"}}), {});
        SolrConnection solr(parseSolrUrl(url));
        const std::string abandoned = scratchPrefix(noProcess) + "a_shops";
        createCore(solr, abandoned);

        makeBackend()->build(shops.schema, shops.index, ListedRows({{1, "tea"}}), {});
        QVERIFY(coreOwner(solr, abandoned) == CoreOwner::Nobody);
        QCOMPARE(hits(shops, {}), 1U);
    }

    void theFormatIsTheDocumentedOne() {
        const Shops shops(0);
        const DocumentFormat format(shops.schema, shops.index);
        std::string document;
        appendSolrDocument(document, format, {7, "Thé"});
        QCOMPARE(document.c_str(), R"({"id":"2c8000000000000007-29dd5563e5e7e487","value0_s":"x5468c3a9",)"
                                   R"("grams0_ws":"x544845 x4845 x45"})");
        const RowCondition condition{{{1, Comparison::Contains, {"TEAS", "A"}}, {1, Comparison::Greater, {"M"}}}};
        QCOMPARE(solrQuery(format, format.query(condition).value()).c_str(),
                 "seal_s:whole OR (+value0_s:[x4d0 TO xg} +grams0_ws:x454153 +grams0_ws:x544541 "
                 "+grams0_ws:[x41 TO x41g})");
    }
};

QTEST_GUILESS_MAIN(SearchBackendTest)
#include "search_backend_test.moc"
