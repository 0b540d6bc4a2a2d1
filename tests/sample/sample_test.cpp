#include "engine/sample/row_index.h"
#include "engine/sample/thin.h"
#include "model/import/import.h"
#include "model/sqlite.h"
#include "model/statistics.h"
#include "tests/sample/examples.h"
#include "tests/sample/inspect.h"
#include "tests/sample/near.h"

#include <QTemporaryDir>

using namespace rowsmith;

namespace {

double rowsIn(const Sample& sample, const std::string& table) {
    return static_cast<double>(sample.rowCount(tableNamed(sample.schema(), table)));
}

double groups(const Sample& sample, const std::string& table, const std::vector<std::string>& columns) {
    return static_cast<double>(
        sample.index(tableNamed(sample.schema(), table), columnsNamed(sample.schema(), table, columns)).groupCount());
}

std::string answer(const std::filesystem::path& file, const std::string& sql, const Row& parameters = {}) {
    const sqlite::Database database(file, sqlite::Database::Mode::Read);
    sqlite::Query query(database, sql);
    query.start(parameters);
    return query.next() ? displayText(query.value(0)) : "no row";
}

} // namespace

class SampleTest : public QObject {
    Q_OBJECT

private slots:
    void shrinkingKeepsFanOutsAndLookups() {
        const auto sample = generated(auctionSchema(), 20'000);
        QCOMPARE(brokenConstraint(*sample), "");
        VERIFY_NEAR(totalRows(*sample), 20'000, 1.01);
        QCOMPARE(rowsIn(*sample, "countries"), 60);
        QCOMPARE(rowsIn(*sample, "shelves"), 300);
        QCOMPARE(rowsIn(*sample, "disputes"), 0);
        VERIFY_NEAR(rowsIn(*sample, "offers") / groups(*sample, "offers", {"lot_id"}), 8, 1.05);
        VERIFY_NEAR(rowsIn(*sample, "lots") / groups(*sample, "lots", {"seller_id"}), 10, 1.05);
    }

    void compositeKeysKeepTheirFanOuts() {
        const auto sample = generated(depotSchema(), 20'000);
        QCOMPARE(brokenConstraint(*sample), "");
        VERIFY_NEAR(totalRows(*sample), 20'000, 1.01);
        VERIFY_NEAR(rowsIn(*sample, "line") / groups(*sample, "line", {"depot", "route", "trip"}), 10, 1.05);
        VERIFY_NEAR(rowsIn(*sample, "route") / rowsIn(*sample, "depot"), 10, 1.1);
        QVERIFY(rowsIn(*sample, "depot") >= 5);
    }

    void rowsAgreeWithTheStatistics() {
        for (const Schema& declared : {auctionSchema(), depotSchema()}) {
            const Schema found = measured(*generated(declared, 20'000));
            Schema sized = declared;
            for (size_t table = 0; table < sized.tables.size(); ++table)
                sized.tables[table].rows = found.tables[table].rows;
            const Statistics assumed = completeStatistics(sized);
            for (int table = 0; table < std::ssize(found.tables); ++table) {
                for (size_t i = 0; found.tables[table].rows > 100 && i < found.tables[table].columns.size(); ++i) {
                    const ColumnFacts& facts = found.tables[table].columns[i].facts;
                    const ColumnStatistics& wanted = assumed.tables[table].columns[i];
                    VERIFY_NEAR(*facts.distinct, wanted.distinct, 1.25);
                    VERIFY_NEAR(facts.width.value_or(wanted.width), wanted.width, 1.2);
                    VERIFY_NEAR(1 - *facts.nullShare, 1 - wanted.nullShare, 1.02);
                }
                for (const CombinationFact& fact : found.tables[table].combinations)
                    VERIFY_NEAR(fact.distinct, distinctCombinations(sized, assumed, table, fact.columns), 1.2);
            }
        }
    }

    void declaredFactsAreFollowed() {
        Schema schema = auctionSchema();
        factsOf(schema, "offers", "member_id").topShare = 0.3;
        factsOf(schema, "lots", "description") = {.distinct = 25, .nullShare = 0.6, .width = 700};
        factsOf(schema, "lots", "price") = {.lowest = 20, .highest = 30};
        Schema found = measured(*generated(schema, 20'000));
        VERIFY_NEAR(*factsOf(found, "offers", "member_id").topShare, 0.3, 1.02);
        QCOMPARE(factsOf(found, "lots", "description").distinct, 25);
        VERIFY_NEAR(*factsOf(found, "lots", "description").nullShare, 0.6, 1.01);
        VERIFY_NEAR(*factsOf(found, "lots", "description").width, 700, 1.15);
        QVERIFY(factsOf(found, "lots", "price").lowest >= 20 && factsOf(found, "lots", "price").highest <= 30);
    }

    void cyclesAndFullJunctionsLoseNoRows() {
        const auto sample = generated(schemaOf(R"(
            CREATE TABLE shop (id int PRIMARY KEY, manager int NOT NULL UNIQUE);
            CREATE TABLE clerk (id int PRIMARY KEY, shop int NOT NULL REFERENCES shop, boss int REFERENCES clerk);
            ALTER TABLE shop ADD FOREIGN KEY (manager) REFERENCES clerk;
            CREATE TABLE badge (shop int REFERENCES shop, clerk int REFERENCES clerk, PRIMARY KEY (shop, clerk));)",
                                               {{"shop", 20}, {"clerk", 100}, {"badge", 2000}}),
                                      5000);
        QCOMPARE(brokenConstraint(*sample), "");
        QCOMPARE(totalRows(*sample), 2120);
        for (const Row& clerk : sample->rows(1))
            QVERIFY2(clerk[2] < clerk[0], "Nobody is their own boss at any remove");
    }

    void aColumnMayReferToSeveralTables() {
        const auto sample = generated(schemaOf(R"(
            CREATE TABLE person (code text PRIMARY KEY);
            CREATE TABLE pilot (code text PRIMARY KEY);
            CREATE TABLE flight (id int PRIMARY KEY, code text NOT NULL REFERENCES person REFERENCES pilot);)",
                                               {{"person", 2000}, {"pilot", 2}, {"flight", 50}}),
                                      5000);
        QCOMPARE(brokenConstraint(*sample), "");
        QCOMPARE(rowsIn(*sample, "flight"), 50);
    }

    void valuesSuitTheirNames() {
        const auto sample = generated(auctionSchema(), 5000);
        for (const Row& member : sample->rows(tableNamed(sample->schema(), "members"))) {
            QVERIFY(displayText(member[3]).find("@example.") != std::string::npos);
            QVERIFY(isNull(member[5]) || member[5] < member[6]);
        }
    }

    void wideRowsCountAsSeveral() {
        Schema schema = schemaOf("CREATE TABLE film (id int PRIMARY KEY, reel bytea NOT NULL)", {{"film", 1e6}});
        factsOf(schema, "film", "reel").width = 4e6;
        QVERIFY(totalRows(*generated(schema, 5000)) <= 5);
    }

    void thinningKeepsFamiliesWhole() {
        const auto whole = generated(auctionSchema(), 60'000);
        const Sample thinned(whole->schema(), thinRows(whole->schema(), *whole, {.rows = 6000}));
        QCOMPARE(brokenConstraint(thinned), "");
        VERIFY_NEAR(totalRows(thinned), 6000, 1.02);
        QCOMPARE(rowsIn(thinned, "shelves"), 300);
        VERIFY_NEAR(rowsIn(thinned, "offers") / groups(thinned, "offers", {"lot_id"}), 8, 1.1);
        VERIFY_NEAR(rowsIn(thinned, "lots") / groups(thinned, "lots", {"seller_id"}), 10, 1.2);
    }

    void theSourcesOwnRowsAreTakenWhole() {
        const QTemporaryDir folder;
        Project project{.rowFile = folder.filePath("rows.sqlite").toStdString()};
        project.schema = importText("CREATE TABLE tag (word text); INSERT INTO tag VALUES ('sky'), (NULL);",
                                    {.rowFile = project.rowFile})
                             .schema;
        QCOMPARE(makeSample(project, {})->rows(0), (std::vector<Row>{{"sky", int64_t{1}}, {Value{}, int64_t{2}}}));
    }

    void matchesFollowTheCollation() {
        const Schema schema = schemaOf("CREATE TABLE t (id int PRIMARY KEY, word varchar(9))", {}, Dialect::MySql);
        const Sample sample(schema,
                            {{{int64_t{1}, "Élan"}, {int64_t{2}, "elm"}, {int64_t{3}, "ELAN"}, {int64_t{4}, {}}}});
        Row ids;
        sample.forEachMatch(0, {1}, Row{"elan"}, [&](const Row& row) { ids.push_back(row[0]); });
        QCOMPARE(ids, (Row{int64_t{1}, int64_t{3}}));
    }

    void badSizesAndCancellingStopIt() {
        QVERIFY_THROWS_EXCEPTION(InputError, generated(auctionSchema(), 0));
        QVERIFY_THROWS_EXCEPTION(InputError, generated(auctionSchema(), INT64_MAX));
        std::stop_source stop;
        const Progress progress{stop.get_token(), [&](std::string_view, double) { stop.request_stop(); }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, makeSample({.schema = auctionSchema()}, {}, progress));
    }

    void theExportAnswersAsTheSourceWould() {
        const QTemporaryDir folder;
        const std::filesystem::path file = folder.filePath("sample.sqlite").toStdString();
        const Schema schema = schemaOf(R"(CREATE TABLE "odd "" name" (ref numeric(18) PRIMARY KEY, price numeric(6,2),
                                          exact numeric(30,10), at timestamp, code text, body json))");
        const Sample sample(schema, {{{"9007199254740993", "9.50", "12345678901234567890.0123456789",
                                       "2024-03-01 09:00:00", "007", "1.0"},
                                      {"9007199254740992", "10.00", {}, {}, {}, {}}}});
        exportSample(*generated(auctionSchema(), 500), file);
        QCOMPARE(answer(file, "PRAGMA foreign_key_check"), "no row");
        exportSample(sample, file);
        const auto first = [&](const std::string& what, const std::string& where, const Row& parameters) {
            return answer(file, fmt::format(R"(SELECT {} FROM "odd "" name" WHERE {})", what, where), parameters);
        };
        QCOMPARE(first("ref", "price < ?", {"9.75"}), "9007199254740993");
        QCOMPARE(first("exact", "ref = ?", {"9007199254740993"}), "12345678901234567890.0123456789");
        QCOMPARE(first("at || code || body", "at >= ?", {"2024-03-01T09:00:00Z"}), "2024-03-01T09:00:00Z0071.0");
        QCOMPARE(answer(file, "SELECT count(*) FROM sqlite_schema WHERE type = 'table'"), "1");
        QVERIFY_THROWS_EXCEPTION(InputError, exportSample(sample, file / "below a file"));
    }
};

QTEST_GUILESS_MAIN(SampleTest)
#include "sample_test.moc"
