#include "model/error.h"
#include "tests/checks/bench.h"

#include <QTest>
#include <fmt/core.h>

using namespace rowsmith;

namespace {

Bench ferries() {
    return Bench("CREATE TABLE ferry (id INT PRIMARY KEY, name VARCHAR(30) NOT NULL);"
                 "CREATE TABLE sailor (id INT PRIMARY KEY, ferry_id INT REFERENCES ferry (id), age INT NOT NULL);");
}

Bench tolls() {
    return Bench("CREATE TABLE toll (id INT PRIMARY KEY, plate VARCHAR(9) NOT NULL, seen_at TIMESTAMP NOT NULL,"
                 " ticket INT UNIQUE, receipt INT NOT NULL UNIQUE, lane VARCHAR(4), fee DECIMAL(8,2) NOT NULL,"
                 " serial NUMERIC(20,0) NOT NULL);");
}

} // namespace

class ErrorRulesTest : public QObject {
    Q_OBJECT

private slots:
    void aMirrorHasNoError() {
        QCOMPARE(ferries().findings().errors, 0);
        QCOMPARE(tolls().findings().errors, 0);
    }

    void aKeyMustCoverAConstraint() {
        Bench bench = tolls();
        bench.htables("{'name': 't', 'root': 'toll', 'key': {'parts': ['plate', 'seen_at']}}");
        QCOMPARE(bench.verdict("key-not-unique:t"), "error");
        QVERIFY(bench.finding("key-not-unique").subject.key);
        bench.fix("key-not-unique", "Append id");
        QCOMPARE(bench.design().htables[0].key.parts.back().column, "id");

        QCOMPARE(
            bench.htables("{'name': 't', 'root': 'toll', 'key': {'parts': ['receipt']}}").verdict("key-not-unique"),
            "quiet");
        bench.htables("{'name': 't', 'root': 'toll', 'key': {'parts': ['ticket']}}");
        VERIFY_SAYS(bench.message("key-not-unique"), "NULL");
    }

    void aTableWithoutAKeyGetsAGeneratedPart() {
        Bench bench("CREATE TABLE chime (tower INT NOT NULL, rung_at TIMESTAMP NOT NULL);");
        QCOMPARE(bench.verdict("key-not-unique"), "quiet");
        bench.htables("{'name': 'c', 'root': 'chime', 'key': {'parts': ['tower', 'rung_at']}}");
        VERIFY_SAYS(bench.message("key-not-unique"), "no primary key");
        QCOMPARE(bench.fix("key-not-unique", "generated row number").findings().errors, 0);
    }

    void aNestedChildNeedsAUniqueKeyToo() {
        Bench bench = ferries();
        bench.htables("{'name': 'f', 'root': 'ferry', 'families': [{'name': 'd', 'members': [{'table': 'ferry'},"
                      " {'table': 'sailor', 'as': 'nested', 'key': {'parts': ['age']}}]}]}");
        QCOMPARE(bench.verdict("key-not-unique:f:sailor"), "error");
        QCOMPARE(bench.fix("key-not-unique").findings().errors, 0);
    }

    void aBareSeparatorIsWrongOnlyWhereAValueCanHoldIt() {
        Bench bench(
            "CREATE TABLE phrase (book VARCHAR(20), entry VARCHAR(20), page INT NOT NULL, PRIMARY KEY (book, entry));");
        for (const char* separator : {"_", "#", "|"}) {
            bench.htables(fmt::format("{{'name': 'p', 'root': 'phrase', 'key': {{'separator': '{}'}}}}", separator));
            QCOMPARE(bench.verdict("key-ambiguous:p"), "error");
        }
        QCOMPARE(bench.fix("key-ambiguous").findings().errors, 0);

        Bench numbers(
            "CREATE TABLE seat (deck INT, label VARCHAR(9), free BOOLEAN NOT NULL, PRIMARY KEY (deck, label));");
        QCOMPARE(numbers.htables("{'name': 's', 'root': 'seat', 'key': {'separator': '#'}}").verdict("key-ambiguous"),
                 "quiet");
        QCOMPARE(numbers.htables("{'name': 's', 'root': 'seat', 'key': {'separator': '-'}}").verdict("key-ambiguous"),
                 "error");
    }

    void nullInAKeyIsFlaggedAndMustStayApart() {
        Bench bench = tolls();
        bench.htables("{'name': 't', 'root': 'toll', 'key': {'parts': ['lane', 'ticket', 'id']}}");
        QCOMPARE(bench.verdict("nullable-key:t:lane"), "note");
        QCOMPARE(bench.verdict("nullable-key:t:ticket"), "note");
        QCOMPARE(bench.verdict("nullable-key:t:id"), "quiet");
        bench.edit([](Design& design) { design.htables[0].keepNulls = false; });
        VERIFY_SAYS(bench.message("key-ambiguous:t:lane"), "an empty text");
        VERIFY_SAYS(bench.message("key-ambiguous:t:ticket"), "zero");
        QCOMPARE(bench.fix("key-ambiguous:t:lane").findings().errors, 0);
    }

    void nullInACellMustStayApartFromEmptyText() {
        Bench bench = tolls();
        bench.htables("{'name': 't', 'root': 'toll', 'keepNulls': false}");
        QCOMPARE(bench.verdict("lossy-encoding:t:lane"), "error");
        QCOMPARE(bench.verdict("lossy-encoding:t:plate"), "quiet");
        QCOMPARE(bench.fix("lossy-encoding").findings().errors, 0);
    }

    void aMergeLosesUnmatchedRowsOnlyWithoutTheirHome() {
        Bench bench = ferries();
        bench.rows("ferry", 100).rows("sailor", 1000).facts("sailor", "ferry_id", {.distinct = 80, .nullShare = 0.25});
        bench.htables("{'name': 'f', 'root': 'ferry', 'families': [{'name': 'd', 'members': [{'table': 'ferry'}, "
                      "{'table': 'sailor', 'as': 'nested'}]}]}");
        QCOMPARE(bench.findings().errors, 0);
        bench.edit([](Design& design) { design.htables[0].keepUnmatched = false; });
        VERIFY_SAYS(bench.message("rows-lost:sailor"), "whose ferry_id is NULL (about 250 of 1,000)");
        QCOMPARE(bench.fixes("rows-lost").size(), 2U);

        bench.htables("{'name': 's', 'root': 'sailor', 'families': [{'name': 'd', 'members': [{'table': 'sailor'},"
                      " {'table': 'ferry', 'as': 'copy', 'keepUnmatched': false}]}]}");
        VERIFY_SAYS(bench.message("rows-lost:ferry"), "that no row of sailor refers to (about 20 of 100)");
        QCOMPARE(bench.fix("rows-lost", "HTable of its own").findings().errors, 0);
    }

    void aChildThatAlwaysHasAParentNeedsNoHome() {
        Bench bench("CREATE TABLE pier (id INT PRIMARY KEY); CREATE TABLE berth (id INT PRIMARY KEY, pier_id INT NOT "
                    "NULL REFERENCES pier (id));");
        bench.htables("{'name': 'p', 'root': 'pier', 'keepUnmatched': false, 'families': [{'name': 'd', 'members': "
                      "[{'table': 'pier'}, {'table': 'berth', 'as': 'nested'}]}]}");
        QCOMPARE(bench.findings().errors, 0);
    }

    void aRowWithoutACellNeedsItsMarker() {
        Bench bench(
            "CREATE TABLE flag (code VARCHAR(3) PRIMARY KEY); CREATE TABLE buoy (id INT PRIMARY KEY, remark TEXT);"
            "CREATE TABLE lamp (id INT PRIMARY KEY, watts INT NOT NULL);");
        bench.edit([](Design& design) {
            for (HTable& htable : design.htables)
                htable.marker = false;
        });
        VERIFY_SAYS(bench.message("rows-lost:flag"), "All columns");
        VERIFY_SAYS(bench.message("rows-lost:buoy"), "NULL in remark");
        QCOMPARE(bench.verdict("rows-lost:lamp"), "quiet");
        QCOMPARE(bench.fix("rows-lost:flag").fix("rows-lost:buoy").findings().errors, 0);
    }

    void whatIsNotStoredMustBeLeftBehindOnPurpose() {
        Bench bench = ferries();
        bench.htables("{'name': 's', 'root': 'sailor', 'families': [{'name': 'd', 'members': [{'table': 'sailor', "
                      "'columns': ['ferry_id']}]}]}");
        QCOMPARE(bench.verdict("unmapped:ferry"), "error");
        QCOMPARE(bench.finding("unmapped:sailor").subject.column, 2);
        const Fix leave = bench.fixes("unmapped:ferry").back();
        QVERIFY(leave.asksReason);
        QCOMPARE(leave.apply("sold").omitted, (std::vector<Omission>{{"ferry", "", "sold"}}));
        QCOMPARE(bench.fix("unmapped:ferry", "behind").fix("unmapped:sailor", "Store age").findings().errors, 0);
    }

    void whatAStatementNeedsCannotBeLeftBehind() {
        Bench bench = ferries();
        bench.statement("name", 1, "SELECT name FROM ferry WHERE id = :id").htables("{'name': 's', 'root': 'sailor'}");
        QCOMPARE(bench.verdict("cannot-run"), "quiet");
        QVERIFY(std::ranges::none_of(bench.fixes("unmapped:ferry"), &Fix::asksReason));
        bench.edit([](Design& design) { design.omitted.push_back({"ferry", "", "sold"}); });
        QCOMPARE(bench.verdict("cannot-run:name"), "error");
        QCOMPARE(bench.fix("cannot-run").findings().errors, 0);
    }

    void anUnreadableStatementIsNotTheDesignsFault() {
        Bench bench = ferries();
        bench.statement("typo", 1, "SELECT nmae FROM ferry");
        QCOMPARE(bench.verdict("cannot-run:typo"), "warning");
        VERIFY_SAYS(bench.message("cannot-run"), "nmae");
    }

    void cellEncodings_data() {
        QTest::addColumn<QString>("column");
        QTest::addColumn<QString>("verdict");
        QTest::newRow("long decimal as a double") << "{'name': 'serial', 'encoding': 'double'}" << "error";
        QTest::newRow("short decimal as a double") << "{'name': 'fee', 'encoding': 'double'}" << "warning";
        QTest::newRow("int as a double") << "{'name': 'receipt', 'encoding': 'double'}" << "quiet";
        QTest::newRow("decimal as text") << "{'name': 'fee', 'encoding': 'text'}" << "quiet";
        QTest::newRow("hash") << "{'name': 'plate', 'encoding': 'hash'}" << "error";
        QTest::newRow("folded") << "{'name': 'plate', 'encoding': 'folded'}" << "error";
        QTest::newRow("reversed") << "{'name': 'plate', 'encoding': 'reversed'}" << "quiet";
        QTest::newRow("padded text") << "{'name': 'plate', 'encoding': 'padded', 'width': 9}" << "error";
        QTest::newRow("narrow padding") << "{'name': 'receipt', 'encoding': 'padded', 'width': 4}" << "warning";
        QTest::newRow("full padding") << "{'name': 'receipt', 'encoding': 'padded', 'width': 10}" << "quiet";
    }

    void cellEncodings() {
        QFETCH(QString, column);
        QFETCH(QString, verdict);
        Bench bench = tolls();
        bench.htables("{'name': 't', 'root': 'toll', 'families': [{'name': 'd', 'members': [{'table': 'toll'},"
                      " {'table': 'toll', 'columns': [" +
                      column.toStdString() + "]}]}]}");
        QCOMPARE(bench.verdict("lossy-encoding"), verdict);
        if (verdict != "quiet")
            QCOMPARE(bench.fix("lossy-encoding").verdict("lossy-encoding"), "quiet");
    }

    void aPaddingMustHoldTheKnownValues() {
        Bench bench = tolls();
        bench.facts("toll", "id", {.lowest = 1, .highest = 1000});
        bench.htables(
            "{'name': 't', 'root': 'toll', 'key': {'parts': [{'column': 'id', 'encoding': 'padded', 'width': 3}]}}");
        QCOMPARE(bench.verdict("lossy-encoding"), "error");
        QCOMPARE(bench.fix("lossy-encoding", "Pad id to 10").findings().errors, 0);
    }

    void aShortHashMayLeadAKeyButNotBeIt() {
        Bench bench = tolls();
        bench.rows("toll", 1e6)
            .htables(
                "{'name': 't', 'root': 'toll', 'key': {'parts': [{'column': 'id', 'encoding': 'hash', 'width': 4}]}}");
        VERIFY_SAYS(bench.message("lossy-encoding"), "about 116 times");
        QCOMPARE(bench.fix("lossy-encoding", "Keep the hash").findings().errors, 0);
        QCOMPARE(bench.design().htables[0].key.parts.size(), 2U);
        QCOMPARE(
            bench.htables("{'name': 't', 'root': 'toll', 'key': {'parts': [{'column': 'id', 'encoding': 'hash'}]}}")
                .findings()
                .errors,
            0);
    }

    void names_data() {
        QTest::addColumn<QString>("htable");
        QTest::addColumn<QString>("family");
        QTest::addColumn<bool>("legal");
        QTest::newRow("plain") << "port:toll-2.b" << "my family" << true;
        for (const char* name : {"two words", ".dot", "-dash", "zookeeper", "hbase:meta", "a:b:c", "a-b:c",
                                 "caf\xC3\xA9", "rowsmith_sequences", ""})
            QTest::addRow("HTable %s", name) << name << "d" << false;
        for (const char* name : {"a:b", "a/b", ".d", "recovered.edits", ""})
            QTest::addRow("family %s", name) << "t" << name << false;
        QTest::newRow("long family") << "t" << QString(128, 'f') << false;
    }

    void names() {
        QFETCH(QString, htable);
        QFETCH(QString, family);
        QFETCH(bool, legal);
        Bench bench = tolls();
        bench.edit([&](Design& design) {
            design.htables[0].name = htable.toStdString();
            design.htables[0].families[0].name = family.toStdString();
        });
        QCOMPARE(bench.verdict("illegal-name"), legal ? "quiet" : "error");
        if (!legal)
            QCOMPARE(bench.fix("illegal-name").findings().errors, 0);
    }

    void aNameIsUsedOnce() {
        Bench bench = ferries();
        bench.htables(
            "{'name': 't', 'root': 'ferry'}, {'name': 'default:t', 'root': 'sailor', 'key': {'parts': ['age']}}");
        QCOMPARE(bench.findings().errors, 2);
        const std::string other = bench.finding("key-not-unique").id;
        QVERIFY(bench.fix("illegal-name").findings().find(other));
    }

    void settingsHaveBounds() {
        Bench bench = tolls();
        bench.htables("{'name': 't', 'root': 'toll', 'splits': ['a', 'a'], 'families': [{'name': 'd', 'blockSize': 10, "
                      "'members': [{'table': 'toll'}]}]}");
        QCOMPARE(bench.findings().errors, 2);
        QCOMPARE(bench.fix("illegal-setting").fix("illegal-setting").findings().errors, 0);
    }

    void keysCellsAndRowsHaveLimits() {
        Bench bench("CREATE TABLE chart (path VARCHAR(50000) PRIMARY KEY, image BYTEA NOT NULL);");
        QCOMPARE(bench.verdict("size-limit:chart:key"), "warning");
        Bench bare = bench;
        bare.edit([](Design& design) { design.htables[0].key.separator = "#"; });
        QCOMPARE(bare.verdict("size-limit:chart:empty"), "warning");
        bench.facts("chart", "path", {.width = 40000}).facts("chart", "image", {.width = 30e6});
        QCOMPARE(bench.findings().errors, 2);
        QCOMPARE(bench.fix("size-limit:chart:key").fix("size-limit:chart:image").findings().errors, 0);

        Bench crew = ferries();
        crew.rows("ferry", 10).rows("sailor", 1e9);
        crew.htables("{'name': 'f', 'root': 'ferry', 'families': [{'name': 'd', 'members': [{'table': 'ferry'}, "
                     "{'table': 'sailor', 'as': 'nested'}]}]}");
        QCOMPARE(crew.verdict("size-limit:f:sailor"), "error");
        QCOMPARE(crew.fix("size-limit").findings().errors, 0);
    }

    void aTtlIsAChoiceUnlessCopiesDisagree() {
        Bench bench = tolls();
        bench.statement("relane", 1, "UPDATE toll SET lane = :lane WHERE id = :id");
        bench.edit([](Design& design) { design.htables[0].families[0].settings.ttlSeconds = 7 * 86400; });
        QCOMPARE(bench.verdict("expiry"), "warning");
        VERIFY_SAYS(bench.message("expiry"), "7 days");
        VERIFY_SAYS(bench.message("expiry"), "relane renews only");
        bench.edit([](Design& design) { design.htables.push_back({"by_receipt", "toll", {{{"receipt"}}}}); });
        QCOMPARE(bench.verdict("expiry"), "error");
        QCOMPARE(bench.fix("expiry").verdict("expiry"), "quiet");
    }

    void eachUnresolvedPartCanBePruned() {
        Bench bench = ferries();
        bench.htables(
            "{'name': 'gone', 'root': 'barge'}, {'name': 's', 'root': 'sailor', 'key': {'parts': ['rank', 'id']}},"
            "{'name': 'f', 'root': 'ferry', 'families': [{'name': 'd', 'members': [{'table': 'ferry', 'columns': "
            "['name', 'flag']},"
            " {'table': 'sailor', 'as': 'copy'}]}]}");
        bench.edit([](Design& design) { design.omitted.push_back({"tug", "", "old"}); });
        for (int left = 5; left > 0; --left) {
            QCOMPARE(bench.findings().errors, left);
            bench.fix("unresolved");
        }
        QCOMPARE(bench.findings().errors, 0);
    }

    void errorsBlockAndCannotBeAccepted() {
        Bench bench = ferries();
        requireNoErrors(bench.analysis(), "export data");
        bench.htables("{'name': 's', 'root': 'sailor'}");
        QVERIFY_THROWS_EXCEPTION(InputError, requireNoErrors(bench.analysis(), "export data"));
        Design design = bench.design();
        QVERIFY_THROWS_EXCEPTION(InputError, acceptFinding(design, bench.finding("unmapped"), "please"));
        bench.edit([](Design& edited) { edited.accepted.push_back({"unmapped:ferry", "written by hand"}); });
        QCOMPARE(bench.findings().errors, 1);
    }
};

QTEST_GUILESS_MAIN(ErrorRulesTest)
#include "error_rules_test.moc"
