#include "model/keywords.h"
#include "rules/advisor/advisor.h"
#include "rules/patterns/outside_edits.h"
#include "tests/rules/shop.h"
#include "tests/rules/stored.h"

#include <QTest>

using namespace rowsmith;

namespace {

const std::string byWord = "SELECT id, email FROM customers WHERE name LIKE '%' || :word || '%' AND town = :town";
const std::string newCustomer = "INSERT INTO customers VALUES (-1, 'Quixote', 'Toboso', 'q@example.org', 0)";

Bench searchedShop() {
    Bench bench = shop();
    bench.edit([](Design& design) { design.searchIndexes = {{"customers", {"name", "town"}}}; });
    return bench;
}

Bench shopKeeping(const char* table) {
    Bench bench = shop();
    const Layout layout = bench.analysis().layout;
    bench.edit([&](Design& design) { keepRelational(design, layout, layout.schema->findTable(table).value()); });
    return bench;
}

/// HBase goes away before the first mutation.
class LostHBase : public EngineBackend {
public:
    explicit LostHBase(const EngineBackend& backend) : EngineBackend(backend) {}

    void mutate(const std::string&, std::span<const lsm::Mutation>, lsm::Counters&) override { throw Cancelled(); }
};

} // namespace

class OutsidePlansTest : public QObject {
    Q_OBJECT

private slots:
    void keywordsSurviveEveryCollation() {
        QCOMPARE(keywordsOf("%Caf\u00e9_x\\%[a-z]%Stra\u00dfe"), (std::vector<std::string>{"CAFE", "X", "STRASSE"}));
        QCOMPARE(looseText("e\u0301"), looseText("\u00c9"));
        QCOMPARE(looseText("\u1fb3"), looseText("\u0391\u0399"));
        QVERIFY(keywordsOf("%_[abc").empty());
    }

    void searchesOnlyWhereThatIsCheaper() {
        Bench bench = searchedShop();
        QCOMPARE(stepsOf(bench, byWord), "search, multi-get customers");
        QCOMPARE(stepsOf(bench, "SELECT id FROM customers WHERE lower(name) LIKE '%anna%' OR town LIKE '%berg%'"),
                 "search, multi-get customers");
        QCOMPARE(stepsOf(bench, "SELECT name FROM customers WHERE id = 5 AND town = 'x'"), "get customers");
        QCOMPARE(stepsOf(bench, "SELECT id FROM customers WHERE name NOT LIKE '%anna%'"), "full-scan customers");
        QCOMPARE(stepsOf(bench, "SELECT id FROM customers WHERE name LIKE '%anna%' OR email = 'x'"),
                 "full-scan customers");
        QCOMPARE(stepsOf(bench.rows("customers", 50), byWord), "full-scan customers");
    }

    void aLimitDoesNotHideTheScanForARecasedValue() {
        Bench bench = shop();
        bench.statement("login", 1, "SELECT id FROM customers WHERE upper(email) = :e LIMIT 1");
        QVERIFY(bench.plan("login").cost.rowsScanned > 5e5);
        bench.statement("either", 1, "SELECT id FROM customers WHERE upper(email) = :e OR lower(email) = :e");
        bench.statement("one", 1, "SELECT id FROM customers WHERE upper(email) = :e");
        QVERIFY(std::abs(bench.plan("either").read.rows / bench.plan("one").read.rows - 2) < 0.01);
    }

    void drawsAKeywordThatFindsRows() {
        Bench bench = searchedShop();
        Stored stored(bench);
        const Outcome outcome = stored.run(byWord);
        QVERIFY(!outcome.rows.empty());
        QCOMPARE(outcome.cost.rowsReturned, outcome.cost.searchHits);
    }

    void onlyWritesToItsColumnsPayForAnIndex() {
        Bench bench = searchedShop();
        QCOMPARE(stepsOf(bench, "UPDATE customers SET name = :name WHERE id = :id"),
                 "get customers, index, put customers");
        QCOMPARE(stepsOf(bench, "UPDATE customers SET points = 1 WHERE id = :id"), "check-and-put customers");
    }

    void aWriteThatFailsHidesNoRow() {
        Bench bench = searchedShop();
        Stored stored(bench);
        stored.run(newCustomer);
        QVERIFY_THROWS_EXCEPTION(ConstraintViolation, stored.run(newCustomer));
        LostHBase lost(stored.store.backend());
        QVERIFY_THROWS_EXCEPTION(Cancelled, stored.run("UPDATE customers SET name = 'Sancho' WHERE id = -1", &lost));
        QCOMPARE(stored.run("SELECT id FROM customers WHERE name LIKE '%Quixote%'").rows.size(), 1U);
        const Outcome stale = stored.run("SELECT id FROM customers WHERE name LIKE '%Sancho%' AND town = 'Toboso'");
        QCOMPARE(stale.cost.searchHits, 1);
        QVERIFY(stale.rows.empty());
    }

    void verifyFindsAMissingDocument() {
        Bench bench = searchedShop();
        Stored stored(bench);
        QCOMPARE(stored.differences(), "");
        const Row& first = stored.store.sample().rows(0).front();
        stored.store.backend().outside.search->remove(stored.analysis.schema(), stored.analysis.layout.searchIndexes[0],
                                                      {&first, 1});
        VERIFY_SAYS(QString::fromStdString(stored.differences()), "customers_search has no document for 1 row");
    }

    void aMissingBackendIsAnError() {
        for (Bench bench : {searchedShop(), shopKeeping("customers")}) {
            Stored stored(bench);
            EngineBackend bare(stored.store.store());
            QVERIFY_THROWS_EXCEPTION(InputError, stored.run(byWord, &bare));
            QVERIFY_THROWS_EXCEPTION(InputError, stored.run(newCustomer, &bare));
            QCOMPARE(stored.differences(), "");
        }
    }

    void pushesFiltersAndKeysToEachSide() {
        Bench bench = shopKeeping("customers");
        QCOMPARE(bench.findings().errors, 0);
        const std::string sql =
            "SELECT c.name FROM orders o JOIN customers c ON c.id = o.customer_id WHERE o.id = :o AND c.points >= 0";
        QCOMPARE(stepsOf(bench, sql), "get orders, sql, join");
        bench.statement("buyer", 1, sql);
        QCOMPARE(explainPlan(bench.analysis(), bench.plan("buyer"))[1].detail,
                 "SELECT id, name, points FROM customers WHERE points >= 0 AND id IN (each customer_id of o)");
        Stored stored(bench);
        QCOMPARE(stored.run(sql).cost.sqlRows, 1);
        QCOMPARE(stored.run("SELECT name FROM customers ORDER BY points DESC LIMIT 3").cost.sqlRows, 3);
    }

    void cascadesAcrossTheTwoSides() {
        const std::string sql = "DELETE FROM orders WHERE id = :o";
        Bench bench = shopKeeping("orders");
        QCOMPARE(stepsOf(bench, sql), "sql, range-scan lines, sql-write, delete lines");
        bench.statement("cancel", 1, sql);
        QVERIFY(!bench.plan("cancel").write->atomic);
        VERIFY_SAYS(bench.message("lost-atomicity"), "the SQL database");
        QCOMPARE(Stored(bench).differences(), "");
    }

    void theSqlSideGuardsItsKeys() {
        Bench bench = shopKeeping("customers");
        QCOMPARE(bench.statement("join", 1, newCustomer).verdict("lost-constraint"), "quiet");
        Stored stored(bench);
        stored.run(newCustomer);
        QVERIFY_THROWS_EXCEPTION(ConstraintViolation,
                                 stored.run("INSERT INTO customers VALUES (-2, 'x', NULL, 'q@example.org', 0)"));
    }

    void fixesLeaveSqlTablesWhereTheyAre() {
        Bench bench = shopKeeping("customers");
        bench.statement("buyers", 10,
                        "SELECT c.name FROM orders o JOIN customers c ON c.id = o.customer_id WHERE o.total = :t");
        bench.fix("full-scan:buyers", "index");
        QVERIFY(bench.analysis().layout.placements[0].empty());
    }

    void rulesOfferAndQuestionASearchIndex() {
        Bench bench = shop();
        bench.statement("find", 10, "SELECT id FROM products WHERE title LIKE '%lamp%'");
        VERIFY_SAYS(bench.message("full-scan:find"), "words inside a text");
        QCOMPARE(bench.fix("full-scan:find", "search index").verdict("full-scan:find"), "quiet");
        QCOMPARE(bench.verdict("unused-search-index"), "quiet");

        Bench idle = searchedShop();
        QCOMPARE(idle.statement("join", 1, newCustomer).verdict("unused-search-index:customers_search"), "warning");
        QVERIFY(idle.fix("unused-search-index").design().searchIndexes.empty());

        idle.edit([](Design& design) { design.searchIndexes = {{"customers", {"name", "nickname"}}}; });
        VERIFY_SAYS(idle.message("unresolved"), "nickname");
        QCOMPARE(idle.fix("unresolved").design().searchIndexes.at(0).columns, std::vector<std::string>{"name"});
    }

    void theAdvisorKeysATableForItsSearchIndex() {
        Bench bench = shop();
        bench.statement("find", 10, "SELECT * FROM customers WHERE name LIKE '%anna%berg%'");
        bench.statement("local", 10, "SELECT * FROM customers WHERE town = :town ORDER BY id LIMIT 10");
        const Advice advice = Advisor(bench.analysis().scenario, bench.design()).advise();
        QCOMPARE(analyse(bench.analysis().scenario, advice.design).plans[0].cost.searches, 1);
    }

    void theAdvisorSearchesWhereItPays() {
        Bench bench = shopKeeping("customers");
        bench.statement("find", 10, "SELECT id FROM products WHERE title LIKE '%lamp%'");
        bench.statement("buyer", 100,
                        "SELECT c.name FROM orders o JOIN customers c ON c.id = o.customer_id WHERE o.id = :o");
        const Advice advice = Advisor(bench.analysis().scenario, bench.design()).advise();
        QCOMPARE(advice.design.searchIndexes, (std::vector<SearchIndex>{{"products", {"title"}}}));
        const Analysis advised = analyse(bench.analysis().scenario, advice.design);
        QVERIFY(advised.layout.relational.contains(0) && advised.layout.placements[0].empty());
        QCOMPARE(checkErrors(advised).errors, 0);
        QVERIFY(advice.storageBytes <= advice.budgetBytes);
        VERIFY_SAYS(QString::fromStdString(suggestEdits(bench.analysis()).at(0).title), "search index");

        bench.statement("retitle", 5000, "UPDATE products SET title = :title WHERE id = :id");
        QVERIFY(Advisor(bench.analysis().scenario, bench.design()).advise().design.searchIndexes.empty());
    }
};

QTEST_GUILESS_MAIN(OutsidePlansTest)
#include "outside_plans_test.moc"
