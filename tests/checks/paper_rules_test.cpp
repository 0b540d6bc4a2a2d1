#include "rules/checks/catalogue.h"
#include "rules/checks/support/reshape.h"
#include "tests/checks/bench.h"

#include <QTest>
#include <fmt/core.h>

using namespace rowsmith;

namespace {

Bench seeds() {
    Bench bench(
        "CREATE TABLE seed (id INT PRIMARY KEY, name VARCHAR(30) NOT NULL, hue VARCHAR(9) NOT NULL, cost INT NOT NULL,"
        " days INT NOT NULL, packs INT NOT NULL);"
        "CREATE TABLE leaflet (seed_id INT PRIMARY KEY REFERENCES seed (id), prose VARCHAR(90000) NOT NULL);"
        "CREATE TABLE ban (seed_id INT PRIMARY KEY REFERENCES seed (id), cause VARCHAR(60) NOT NULL);");
    bench.rows("seed", 30e6).rows("leaflet", 30e6).rows("ban", 200).facts("leaflet", "prose", {.width = 40000});
    return bench;
}

Bench busySeeds() {
    Bench bench = seeds();
    bench.statement("label", 2000, "SELECT name, hue, cost, days, packs FROM seed WHERE id = :id")
        .statement("read_leaflet", 4, "SELECT prose FROM leaflet WHERE seed_id = :id")
        .statement("bans", 1, "SELECT seed_id, cause FROM ban ORDER BY seed_id")
        .statement("restock", 300, "UPDATE seed SET packs = :packs WHERE id = :id");
    return bench;
}

std::string familyForEachColumn() {
    std::string families;
    for (const char* column : {"name", "hue", "cost", "days", "packs"})
        families += fmt::format("{{'name': '{0}', 'members': [{{'table': 'seed', 'columns': ['{0}']}}]}},", column);
    return "{'name': 's', 'root': 'seed', 'families': [" + families +
           "{'name': 'l', 'members': [{'table': 'leaflet', 'as': 'copy'}]}, {'name': 'b', 'members': [{'table': 'ban', "
           "'as': 'copy'}]}]}";
}

Bench trips() {
    Bench bench(
        "CREATE TABLE driver (id INT PRIMARY KEY, name VARCHAR(30) NOT NULL);"
        "CREATE TABLE trip (id INT PRIMARY KEY, driver_id INT NOT NULL REFERENCES driver (id), miles INT NOT NULL);");
    bench.rows("driver", 1e4).rows("trip", 1e7);
    bench.statement("receipt", 500,
                    "SELECT t.miles, d.name FROM trip t JOIN driver d ON d.id = t.driver_id WHERE t.id = :id");
    return bench;
}

} // namespace

class PaperRulesTest : public QObject {
    Q_OBJECT

private slots:
    void eachShowsThePapersNumber() {
        QStringList numbered;
        for (const RuleInfo& rule : ruleCatalogue()) {
            if (!rule.paperNumber.empty())
                numbered << QString::fromStdString(fmt::format("{} {}", rule.paperNumber, rule.id));
        }
        QCOMPARE(numbered, (QStringList{"1.1 data-proximity", "2.1 family-count", "2.2 family-row-balance",
                                        "3.1 family-size-balance", "3.2 family-access-match", "4.1 workload-missing",
                                        "4.2 heavy-query"}));
    }

    void aJoinThatAMergeWouldSaveIsAWarning() {
        Bench bench = trips();
        QCOMPARE(bench.verdict("data-proximity:receipt"), "warning");
        VERIFY_SAYS(bench.message("data-proximity"), "reads trip and driver");
        const Fix fix = bench.fixes("data-proximity").front();
        QVERIFY(fix.preview.workloadMsAfter < 0.7 * fix.preview.workloadMsBefore);
        QCOMPARE(bench.fix("data-proximity", "Copy").plan("receipt").read.accesses.size(), 1U);
    }

    void aJoinThatSavesRewritingCopiesIsANote() {
        Bench bench = trips();
        bench.statement("rename", 20, "UPDATE driver SET name = :name WHERE id = :id");
        QCOMPARE(bench.verdict("data-proximity"), "note");
        VERIFY_SAYS(bench.message("data-proximity"), "better for breaking the rule");
    }

    void aFamilyForEachColumnBreaksFiveRules() {
        Bench bench = busySeeds();
        bench.htables(familyForEachColumn());
        QCOMPARE(bench.verdict("data-proximity:label"), "warning");
        QCOMPARE(bench.verdict("family-count:s"), "warning");
        VERIFY_SAYS(bench.message("family-count"), "label opens 5 stores");
        QCOMPARE(bench.verdict("family-row-balance:s"), "warning");
        VERIFY_SAYS(bench.message("family-row-balance"), "family b (ban) only 200");
        VERIFY_SAYS(bench.message("family-size-balance"), "family l (leaflet) takes 39 KiB");
        VERIFY_SAYS(bench.message("family-access-match"), "No read opens both");

        Bench folded = bench;
        folded.edit(foldingAllFamilies(bench.analysis(), 0).edit);
        bench.fix("family-count");
        QCOMPARE(bench.design().htables[0].families.size(), 2U);
        QCOMPARE(bench.design().htables.at(1).root, "ban");
        QCOMPARE(bench.plan("label").cost.seeks, 1.0);
        QVERIFY2(folded.plan("label").cost.ms > bench.plan("label").cost.ms, "Folding the leaflets in is not free");
        QCOMPARE(bench.verdict("family-count"), "quiet");
        QCOMPARE(bench.verdict("family-row-balance"), "quiet");
        QCOMPARE(bench.verdict("data-proximity"), "quiet");
        QCOMPARE(bench.complaints(), "");
    }

    void aLargeFamilyBesideASmallOneIsANoteWhereItDoesNoHarm() {
        Bench bench = busySeeds();
        bench.htables("{'name': 'b', 'root': 'ban'}, {'name': 's', 'root': 'seed', 'families': [{'name': 'd', "
                      "'members': [{'table': 'seed'}]},"
                      " {'name': 'l', 'members': [{'table': 'leaflet', 'as': 'copy'}]}]}");
        QCOMPARE(bench.verdict("family-size-balance"), "note");
        QCOMPARE(bench.verdict("family-access-match"), "note");
        VERIFY_SAYS(bench.message("family-size-balance"), "The estimate shows");
        bench.fix("family-size-balance", "HTable of its own");
        QCOMPARE(bench.verdict("family-access-match"), "quiet");
    }

    void withoutStatementsThePaperIsTakenAtItsWord() {
        Bench bench = seeds();
        bench.htables(familyForEachColumn());
        for (const char* rule : {"family-count", "family-row-balance", "family-size-balance"})
            QCOMPARE(bench.verdict(rule), "warning");
        QCOMPARE(bench.verdict("family-access-match"), "quiet");
    }

    void manyFamiliesThatAreScannedApartAreANote() {
        Bench bench("CREATE TABLE probe (id INT PRIMARY KEY, a TEXT NOT NULL, b TEXT NOT NULL, c TEXT NOT NULL, e TEXT "
                    "NOT NULL);");
        std::string families;
        for (const char* column : {"a", "b", "c", "e"}) {
            bench.statement(column, 1, fmt::format("SELECT {} FROM probe", column));
            families += fmt::format("{1}{{'name': '{0}', 'members': [{{'table': 'probe', 'columns': ['{0}']}}]}}",
                                    column, families.empty() ? "" : ",");
        }
        bench.rows("probe", 1e6).htables("{'name': 'p', 'root': 'probe', 'families': [" + families + "]}");
        QCOMPARE(bench.verdict("family-count"), "note");
        VERIFY_SAYS(bench.message("family-count"), "better for breaking the rule");
    }

    void largeObjectsKeptAsideAreNoImbalance() {
        Bench bench("CREATE TABLE scan (id INT PRIMARY KEY, title VARCHAR(20) NOT NULL, image BLOB);");
        bench.facts("scan", "image", {.nullShare = 0.95, .width = 50000});
        QCOMPARE(bench.design().htables[0].families.size(), 2U);
        QCOMPARE(bench.verdict("family-size-balance"), "quiet");
        QCOMPARE(bench.verdict("family-row-balance"), "quiet");
    }

    void theWorkloadIsAskedForOnce() {
        Bench bench = seeds();
        QCOMPARE(bench.verdict("workload-missing"), "warning");
        QCOMPARE(bench.findings().warnings, 1);
        bench.statement("label", 1, "SELECT name FROM seed WHERE id = 1");
        QCOMPARE(bench.verdict("workload-missing"), "note");
        VERIFY_SAYS(bench.message("workload-missing"), "leaflet and ban");
        QCOMPARE(busySeeds().verdict("workload-missing"), "quiet");
    }

    void aHeavyQueryIsNamedUntilItIsServed() {
        Bench bench = trips();
        QCOMPARE(bench.verdict("heavy-query"), "quiet");
        bench.statement("longest", 5, "SELECT id FROM trip ORDER BY miles DESC LIMIT 3");
        QCOMPARE(bench.verdict("heavy-query:longest"), "note");
        VERIFY_SAYS(bench.message("heavy-query"), "reads 10 M rows");
        QCOMPARE(bench.fix("heavy-query").verdict("full-scan"), "quiet");
    }

    void aHeavyQueryThatNoOtherRuleExplainsIsAWarning() {
        Bench bench("CREATE TABLE log (ship INT, entry INT, knots INT NOT NULL, story TEXT NOT NULL, PRIMARY KEY "
                    "(ship, entry));");
        bench.rows("log", 1e7).facts("log", "ship", {.distinct = 1000}).facts("log", "story", {.width = 2000});
        bench.statement("speeds", 10, "SELECT AVG(knots) FROM log WHERE ship = :ship");
        QCOMPARE(bench.verdict("heavy-query"), "warning");
    }
};

QTEST_GUILESS_MAIN(PaperRulesTest)
#include "paper_rules_test.moc"
