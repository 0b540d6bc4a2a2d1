#include "model/assume/limits.h"
#include "model/facts.h"
#include "model/statistics.h"
#include "model/wording.h"
#include "tests/sample/examples.h"
#include "tests/sample/inspect.h"
#include "tests/sample/near.h"
#include "tests/sample/random_schema.h"

#include <cmath>

using namespace rowsmith;

namespace {

double combinations(const Schema& schema, const std::string& table, const std::vector<std::string>& columns) {
    return distinctCombinations(schema, completeStatistics(schema), tableNamed(schema, table),
                                columnsNamed(schema, table, columns));
}

ColumnStatistics statisticsOf(const Schema& schema, const std::string& table, const std::string& column) {
    return completeStatistics(schema)
        .tables[tableNamed(schema, table)]
        .columns[columnsNamed(schema, table, {column})[0]];
}

std::string limitsUnder(const std::string& check, Dialect dialect = Dialect::PostgreSql) {
    const Table table{.columns = {{.name = "n", .type = {TypeKind::SmallInt}}, {.name = "s"}},
                      .checks = {{.sql = check}}};
    const std::vector<Limits> limits = limitsOf(table, dialect);
    std::vector<std::string> words{fmt::format("{}..{}", limits[0].lowest, limits[0].highest)};
    for (const Value& choice : limits[1].choices)
        words.push_back(displayText(choice));
    if (limits[1].length > 0)
        words.push_back(fmt::format("({})", limits[1].length));
    return joined(words, " ");
}

} // namespace

class StatisticsTest : public QObject {
    Q_OBJECT

private slots:
    void partsOfKeysFollowTheTablesTheyName() {
        const Schema schema = depotSchema();
        for (const char* table : {"client", "trip", "waiting", "line"}) {
            QCOMPARE(combinations(schema, table, {"depot"}), 80);
            QCOMPARE(combinations(schema, table, {"route", "depot"}), 800);
        }
        QCOMPARE(combinations(schema, "line", {"depot", "route", "trip"}), 3e6);
        QCOMPARE(combinations(schema, "line", {"depot", "route", "trip", "line", "amount"}), 3e7);
        QCOMPARE(combinations(schema, "waiting", {"depot", "route", "trip"}), 1e6);
        VERIFY_NEAR(combinations(schema, "line", {"depot", "article"}), 4e6, 1.01);
        VERIFY_NEAR(combinations(schema, "client", {"depot", "route", "last_name"}), 800 * 1000, 1.1);
        QCOMPARE(combinations(schema, "line", {}), 1);
    }

    void combinationsLieBetweenTheirPartsAndTheRows() {
        for (int seed = 0; seed < 200; ++seed) {
            const Schema schema = randomSchema(seed, 5);
            const Statistics statistics = completeStatistics(schema);
            for (int table = 0; table < 5; ++table) {
                std::vector<int> columns;
                for (const ColumnStatistics& column : statistics.tables[table].columns) {
                    columns.push_back(static_cast<int>(columns.size()));
                    const double count = distinctCombinations(schema, statistics, table, columns);
                    QVERIFY2(count >= 1 && count <= std::max(1.0, statistics.tables[table].rows),
                             std::to_string(seed).c_str());
                    QVERIFY(std::isfinite(column.width + column.lowest + column.highest) &&
                            column.lowest <= column.highest);
                    QVERIFY(column.topShare >= 0 && column.topShare + column.nullShare <= 1 + 1e-9);
                }
            }
        }
    }

    void assumedSizesFollowTheShape() {
        Schema schema = auctionSchema();
        for (Table& table : schema.tables)
            table.rows.reset();
        const Statistics statistics = completeStatistics(schema);
        const auto rows = [&](const char* name) { return statistics.tables[tableNamed(schema, name)].rows; };
        QVERIFY(rows("countries") <= 100 && rows("shelves") <= 100);
        QVERIFY(rows("countries") < rows("members") && rows("members") < rows("lots") && rows("lots") < rows("offers"));
        QVERIFY(rows("disputes") <= rows("lots"));
    }

    void sequencesAndTimesOfWritingRise() {
        const Schema schema = auctionSchema();
        QVERIFY(statisticsOf(schema, "members", "id").rising && statisticsOf(schema, "lots", "id").rising);
        QVERIFY(statisticsOf(schema, "members", "created_at").rising &&
                statisticsOf(schema, "offers", "made_at").rising);
        QVERIFY(!statisticsOf(schema, "members", "born_on").rising && !statisticsOf(schema, "lots", "ends_at").rising);
        QVERIFY(!statisticsOf(schema, "offers", "lot_id").rising && !statisticsOf(schema, "disputes", "id").rising);
    }

    void checksAreReadAsEachDatabasePrintsThem() {
        QCOMPARE(limitsUnder("n BETWEEN -3 AND 9 AND s IN ('b', 'a')"), "-3..9 a b");
        QCOMPARE(limitsUnder("((s)::text = ANY ((ARRAY['x'::character varying, 'y'::character varying])::text[]))"),
                 "-32767..32767 x y");
        QCOMPARE(limitsUnder("([n]>(0) AND [n]<=(10))", Dialect::SqlServer), "1..10");
        QCOMPARE(limitsUnder("(upper([s])=N'F' OR upper([s])=N'M' OR [s] IS NULL)", Dialect::SqlServer),
                 "-32767..32767 F M");
        QCOMPARE(limitsUnder("(`s` in (_utf8mb4'on',_utf8mb4'off'))", Dialect::MySql), "-32767..32767 off on");
        QCOMPARE(limitsUnder("n IS NULL OR (0 <= n AND 5 > n)"), "0..4");
        QCOMPARE(limitsUnder("(char_length(s) <= 40)"), "-32767..32767 (40)");
        for (const char* other :
             {"n > 0 OR s = 'a'", "n NOT IN (1, 2)", "n % 2 = 0", "NOT n > 5", "abs(n) < 5", "((", "", "n >"})
            QCOMPARE(limitsUnder(other), "-32767..32767");
    }

    void factsAreExactForFewRowsAndHoldNoText() {
        const Schema schema = schemaOf("CREATE TABLE t (a int, b int, c int, word varchar(9), PRIMARY KEY (a, b, c))",
                                       {}, Dialect::MySql);
        const auto row = [](int64_t a, int64_t b, int64_t c, const Value& word) { return Row{a, b, c, word}; };
        Schema result = measured(
            Sample(schema, {{row(1, 1, 1, "Oak"), row(1, 1, 2, "OAK"), row(2, 2, 1, "Willow"), row(-4, 3, 1, {})}}));
        QCOMPARE(result.tables[0].rows, 4);
        QCOMPARE(factsOf(result, "t", "word"),
                 (ColumnFacts{.distinct = 2, .nullShare = 0.25, .width = 4, .topShare = 0.5}));
        QCOMPARE(factsOf(result, "t", "a"),
                 (ColumnFacts{.distinct = 3, .nullShare = 0, .topShare = 0.5, .lowest = -4, .highest = 2}));
        QCOMPARE(combinations(result, "t", {"b", "a"}), 3);
    }

    void factsAreCloseForManyRows() {
        std::vector<Row> rows;
        rows.reserve(200'000);
        for (int64_t i = 0; i < 200'000; ++i)
            rows.push_back({i, i % 10 == 0 ? 7 : i / 2 + 100});
        Schema result = measured(Sample(schemaOf("CREATE TABLE t (id int PRIMARY KEY, n int)"), {rows}));
        QCOMPARE(factsOf(result, "t", "id").distinct, 200'000);
        VERIFY_NEAR(*factsOf(result, "t", "n").distinct, 100'000, 1.03);
        VERIFY_NEAR(*factsOf(result, "t", "n").topShare, 0.1, 1.01);
    }

    void scalingMovesKeysAndLeavesLookups() {
        Schema small = measured(*generated(auctionSchema(), 10'000));
        Schema large = small;
        scaleSchema(large, 1000);
        const auto growth = [&](const char* table, const char* column) {
            return statisticsOf(large, table, column).distinct / statisticsOf(small, table, column).distinct;
        };
        QCOMPARE(large.tables[tableNamed(large, "countries")].rows, 60);
        QCOMPARE(large.tables[tableNamed(large, "disputes")].rows, 0);
        QCOMPARE(growth("lots", "status"), 1);
        VERIFY_NEAR(statisticsOf(large, "members", "country_id").distinct, 60, 1.05);
        VERIFY_NEAR(growth("offers", "id"), 1000, 1.01);
        VERIFY_NEAR(growth("offers", "lot_id"), 1000, 1.01);
        VERIFY_NEAR(growth("members", "email"), 1000, 1.01);
        QVERIFY(statisticsOf(large, "offers", "lot_id").topShare * *large.tables[tableNamed(large, "offers")].rows <
                100);
    }

    void factsOfASampleForetellOneTenTimesLarger() {
        Schema scaled = measured(*generated(depotSchema(), 10'000));
        const Schema larger = measured(*generated(depotSchema(), 100'000));
        std::vector<double> rows;
        rows.reserve(larger.tables.size());
        for (const Table& table : larger.tables)
            rows.push_back(*table.rows);
        resizeTables(scaled, rows);
        for (const auto& [table, columns] :
             std::vector<std::pair<std::string, std::vector<std::string>>>{{"client", {"last_name"}},
                                                                           {"client", {"depot", "route", "last_name"}},
                                                                           {"shelf", {"quantity"}},
                                                                           {"trip", {"placed_at"}},
                                                                           {"trip", {"depot", "route", "client"}},
                                                                           {"line", {"depot", "route"}},
                                                                           {"line", {"depot", "article"}},
                                                                           {"line", {"article"}},
                                                                           {"line", {"depot", "route", "trip"}}})
            VERIFY_NEAR(combinations(scaled, table, columns), combinations(larger, table, columns), 1.25);
    }

    void scalingKeepsCompositeFanOuts() {
        Schema schema = measured(*generated(depotSchema(), 10'000));
        const auto fanOut = [&] {
            return *schema.tables[tableNamed(schema, "line")].rows /
                   combinations(schema, "line", {"depot", "route", "trip"});
        };
        const double before = fanOut();
        scaleSchema(schema, 100);
        VERIFY_NEAR(fanOut(), before, 1.02);
        resizeTable(schema, tableNamed(schema, "line"), 5 * *schema.tables[tableNamed(schema, "line")].rows);
        VERIFY_NEAR(fanOut(), 5 * before, 1.02);
    }
};

QTEST_GUILESS_MAIN(StatisticsTest)
#include "statistics_test.moc"
