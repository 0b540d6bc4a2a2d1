#include "tests/checks/bench.h"

#include <QTest>

using namespace rowsmith;

namespace {

Bench meters() {
    Bench bench("CREATE TABLE meter (id INT PRIMARY KEY, street VARCHAR(30) NOT NULL);"
                "CREATE TABLE reading (id BIGSERIAL PRIMARY KEY, meter_id INT NOT NULL REFERENCES meter (id),"
                " taken_at TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP, litres INT NOT NULL);");
    bench.rows("meter", 5000).rows("reading", 3e9);
    bench.statement("take", 25000, "INSERT INTO reading (meter_id, taken_at, litres) VALUES (:meter, :at, :litres)");
    return bench;
}

Bench& keyReadings(Bench& bench, const std::string& key) {
    return bench.htables("{'name': 'meter', 'root': 'meter'}, {'name': 'r', 'root': 'reading', 'key': " + key + "}");
}

constexpr const char* lastReadings =
    "SELECT id, litres FROM reading WHERE meter_id = :meter ORDER BY taken_at DESC LIMIT 4";

Bench dives() {
    Bench bench("CREATE TABLE dive (bay VARCHAR(8), level INT, degrees DOUBLE PRECISION NOT NULL, fee DECIMAL(6,2) NOT "
                "NULL, PRIMARY KEY (bay, level));");
    bench.rows("dive", 1e6).facts("dive", "bay", {.distinct = 100});
    return bench;
}

Bench& encodeLevel(Bench& bench, const std::string& encoding) {
    return bench.htables("{'name': 'd', 'root': 'dive', 'key': {'parts': ['bay', {'column': 'level', 'encoding': '" +
                         encoding + "'}]}}");
}

Bench forum() {
    Bench bench("CREATE TABLE room (id INT PRIMARY KEY, topic VARCHAR(30) NOT NULL);"
                "CREATE TABLE remark (room_id INT REFERENCES room (id), seq BIGINT, words VARCHAR(400) NOT NULL, "
                "PRIMARY KEY (room_id, seq));");
    bench.rows("room", 40000).rows("remark", 400000).facts("remark", "words", {.width = 180});
    bench.htables("{'name': 'r', 'root': 'room', 'families': [{'name': 'd', 'members': [{'table': 'room'}, {'table': "
                  "'remark', 'as': 'nested'}]}]}");
    bench.statement("recent", 600,
                    "SELECT m.seq, m.words, r.topic FROM room r JOIN remark m ON m.room_id = r.id WHERE r.id = :id "
                    "ORDER BY m.seq DESC LIMIT 5");
    return bench;
}

Bench club() {
    Bench bench("CREATE TABLE rower (id INT PRIMARY KEY, phone VARCHAR(20) NOT NULL UNIQUE, lake VARCHAR(20) NOT NULL, "
                "strokes INT NOT NULL);");
    bench.rows("rower", 1e6).facts("rower", "lake", {.distinct = 50000});
    bench.statement("by_id", 900, "SELECT phone, lake, strokes FROM rower WHERE id = :id");
    return bench;
}

void addLakeIndex(Design& design) {
    design.htables.push_back(
        {"by_lake", "rower", {{{"lake"}, {"id"}}}, {{"d", {{.table = "rower", .columns = {{{"strokes"}}}}}}}});
}

Bench shop() {
    Bench bench("CREATE TABLE basket (id INT PRIMARY KEY, buyer INT NOT NULL);"
                "CREATE TABLE pick (basket_id INT REFERENCES basket (id), place INT, goods INT NOT NULL, PRIMARY KEY "
                "(basket_id, place));");
    bench.rows("basket", 1e6).rows("pick", 4e6);
    bench.statement("open", 10, "INSERT INTO basket VALUES (:id, :buyer)", "buy")
        .statement("fill", 40, "INSERT INTO pick VALUES (:id, :place, :goods)", "buy");
    return bench;
}

} // namespace

class AdviceRulesTest : public QObject {
    Q_OBJECT

private slots:
    void aRisingKeyIsHot_data() {
        QTest::addColumn<QString>("key");
        QTest::newRow("sequence") << "{'parts': ['id']}";
        QTest::newRow("time") << "{'parts': ['taken_at', 'id']}";
        QTest::newRow("time, descending") << "{'parts': [{'column': 'taken_at', 'order': 'desc'}, 'id']}";
        QTest::newRow("after a constant") << "{'parts': [{'constant': 'r'}, 'id']}";
    }

    void aRisingKeyIsHot() {
        QFETCH(QString, key);
        Bench bench = meters();
        keyReadings(bench.statement("last", 150, lastReadings), key.toStdString());
        QCOMPARE(bench.verdict("hotspot:r"), "warning");
        VERIFY_SAYS(bench.message("hotspot"), "100% of its 25 k new rows");
        QCOMPARE(bench.verdict("hotspot:meter"), "quiet");
        QVERIFY(bench.fixes("hotspot").front().title.ends_with("(meter_id, taken_at descending, id)"));
        QCOMPARE(bench.fix("hotspot").complaints(), "");
        QVERIFY(bench.plan("last").cost.rowsScanned <= 5);
    }

    void aRisingKeyIsANoteAtALowRate() { QCOMPARE(shop().verdict("hotspot:basket"), "note"); }

    void skewMakesAHotRegionToo() {
        Bench bench = meters();
        keyReadings(bench, "{'parts': ['meter_id', 'id']}");
        QCOMPARE(bench.verdict("hotspot"), "quiet");
        bench.facts("reading", "meter_id", {.topShare = 0.7});
        VERIFY_SAYS(bench.message("hotspot"), "most common value has 70%");
        QCOMPARE(bench.fix("hotspot", "Salt").verdict("hotspot"), "quiet");
    }

    void aSaltShowsItsCostBesideItsGain() {
        Bench bench = meters();
        bench.statement("newest", 50, "SELECT id FROM reading ORDER BY taken_at DESC LIMIT 3")
            .statement("exact", 5, "SELECT litres FROM reading WHERE taken_at = :at AND id = :id");
        keyReadings(bench, "{'parts': [{'column': 'taken_at', 'order': 'desc'}, 'id'], 'salt': {'buckets': 8}}");
        QCOMPARE(bench.verdict("hotspot"), "quiet");
        QCOMPARE(bench.verdict("salt-fan-out"), "note");
        VERIFY_SAYS(bench.message("salt-fan-out"), "newest must read all 8 buckets");
        VERIFY_SAYS(bench.message("salt-fan-out"), "takes 12%");
        QCOMPARE(bench.plan("exact").cost.rpcs, 1.0);

        bench.edit([](Design& design) { design.htables[1].key.salt.random = true; });
        QCOMPARE(bench.verdict("random-salt"), "warning");
        QCOMPARE(bench.fix("random-salt", "Compute").plan("exact").cost.rpcs, 1.0);

        keyReadings(bench, "{'parts': [{'column': 'taken_at', 'encoding': 'hash'}, 'id']}");
        QCOMPARE(bench.verdict("key-order:r:taken_at"), "warning");
        QCOMPARE(bench.verdict("full-scan:newest"), "warning");
    }

    void aSaltThatCuresNothingIsAWarning() {
        Bench bench = meters();
        keyReadings(bench.statement("last", 150, lastReadings),
                    "{'parts': ['meter_id', {'column': 'taken_at', 'order': 'desc'}, 'id'], 'salt': {'buckets': 16}}");
        QCOMPARE(bench.verdict("salt-fan-out"), "warning");
        QCOMPARE(bench.fix("salt-fan-out", "from meter_id alone").design().htables[1].key.salt.parts, 1);
    }

    void aReverseScanIsCuredByADescendingPart() {
        Bench bench = meters();
        bench.statement("last", 150,
                        "SELECT litres FROM reading WHERE meter_id = :meter ORDER BY taken_at DESC LIMIT 100");
        keyReadings(bench, "{'parts': ['meter_id', 'taken_at', 'id']}");
        QCOMPARE(bench.verdict("reverse-scan:last"), "warning");
        Bench both = bench;
        both.statement("first", 900, "SELECT litres FROM reading WHERE meter_id = :meter ORDER BY taken_at LIMIT 100");
        QCOMPARE(both.verdict("reverse-scan:last"), "note");
        QVERIFY(bench.fix("reverse-scan", "Make taken_at descending").design().htables[1].key.parts[1].descending);
    }

    void aColumnFurtherAlongTheKeyIsNoIndex() {
        Bench bench("CREATE TABLE shift (yard INT, worked_on DATE, crane INT, lifts INT NOT NULL, PRIMARY KEY (yard, "
                    "worked_on, crane));");
        bench.rows("shift", 4e8).facts("shift", "yard", {.distinct = 500}).facts("shift", "crane", {.distinct = 2e5});
        bench.statement("yard_day", 40, "SELECT lifts FROM shift WHERE yard = :yard AND worked_on = :day")
            .statement("rare", 0.5, "SELECT yard FROM shift WHERE lifts = :lifts")
            .statement("crane_log", 200, "SELECT yard, lifts FROM shift WHERE crane = :crane ORDER BY worked_on")
            .statement("total", 0.001, "SELECT SUM(lifts) FROM shift")
            .statement("clock_out", 10, "INSERT INTO shift VALUES (:yard, :day, :crane, :lifts)");
        QCOMPARE(bench.findings().all.front().id, "full-scan:crane_log");
        VERIFY_SAYS(bench.message("full-scan:crane_log"), "reads 400 M rows of shift to use 2,000");
        VERIFY_SAYS(bench.message("full-scan:crane_log"), "does not start with crane");
        QCOMPARE(bench.verdict("full-scan:yard_day"), "quiet");
        QCOMPARE(bench.verdict("full-scan:total"), "quiet");
        const double writeMs = bench.plan("clock_out").cost.ms;
        bench.fix("full-scan:crane_log", "index table of shift by (crane, worked_on, yard)");
        QCOMPARE(bench.plan("crane_log").read.accesses.front().kind, AccessKind::RangeScan);
        QVERIFY(bench.plan("clock_out").cost.ms > writeMs);
    }

    void aFullScanOfASmallTableIsANoteUnlessItGrows() {
        Bench bench("CREATE TABLE knot (id INT PRIMARY KEY, name VARCHAR(20) NOT NULL);");
        bench.rows("knot", 30)
            .facts("knot", "name", {.distinct = 30})
            .statement("by_name", 5, "SELECT id FROM knot WHERE name = :name");
        QCOMPARE(bench.verdict("full-scan"), "note");
        QCOMPARE(bench.statement("learn", 1, "INSERT INTO knot VALUES (:id, :name)").verdict("full-scan"), "warning");
    }

    void anOrGetsAKeyForEachBranch() {
        Bench bench = club();
        bench.statement("either", 5, "SELECT id FROM rower WHERE phone = :phone OR lake = :lake");
        QCOMPARE(bench.fix("full-scan:either").design().htables.size(), 3U);
    }

    void sortingARangeForALimitReadsTooMuch() {
        Bench bench = meters();
        keyReadings(bench.statement("last", 150, lastReadings), "{'parts': ['meter_id', 'id']}");
        VERIFY_SAYS(bench.message("over-read:last"), "reads 600 k rows of r to use 4");
        QCOMPARE(bench.fix("over-read", "Change the row key").complaints(), "");
    }

    void numbersAsTextShowTheirOrder() {
        Bench bench = dives();
        QCOMPARE(encodeLevel(bench, "text").verdict("key-order"), "note");
        bench.statement("band", 50, "SELECT degrees FROM dive WHERE bay = :bay AND level BETWEEN 10 AND 30");
        QCOMPARE(bench.verdict("key-order:d:level"), "warning");
        VERIFY_SAYS(bench.message("key-order"), "sorts 1, 10, 100, 2, 9");
        QCOMPARE(bench.fixes("key-order").size(), 2U);
        QCOMPARE(bench.fix("key-order", "default").complaints(), "");
    }

    void plainBinaryPutsNegativesLast() {
        Bench bench = dives();
        bench.facts("dive", "level", {.lowest = -90, .highest = 5});
        QCOMPARE(encodeLevel(bench, "java").verdict("key-order"), "warning");
        VERIFY_SAYS(bench.message("key-order"), "100, -20, -1");
        QCOMPARE(encodeLevel(bench, "hash").verdict("key-order"), "quiet");
        QCOMPARE(encodeLevel(bench, "ordered").verdict("key-order"), "quiet");
    }

    void aRangeOnACellNeedsItsOrder() {
        Bench bench = dives();
        bench.statement("cold", 5, "SELECT level FROM dive WHERE bay = :bay AND degrees < -1.5");
        QCOMPARE(bench.verdict("key-order"), "quiet");
        bench.edit([](Design& design) {
            design.htables[0].families[0].members.push_back(
                {.table = "dive", .columns = {{{"degrees", Encoding::Java}}}});
        });
        QCOMPARE(bench.verdict("key-order:dive:degrees"), "warning");
        QVERIFY(bench.plan("cold").read.accesses.front().filters.empty());
        QVERIFY(!bench.fix("key-order").plan("cold").read.accesses.front().filters.empty());
    }

    void aCaseBlindColumnMustBeFoldedInAKey() {
        Bench bench(
            "CREATE TABLE port (code VARCHAR(9) COLLATE NOCASE PRIMARY KEY, cranes INTEGER NOT NULL) WITHOUT ROWID;");
        bench.statement("one", 5, "SELECT cranes FROM port WHERE code = :code");
        QCOMPARE(bench.verdict("key-order"), "quiet");
        bench.htables("{'name': 'p', 'root': 'port', 'key': {'parts': [{'column': 'code', 'encoding': 'text'}]}}");
        VERIFY_SAYS(bench.message("key-order"), "the source calls them equal");
    }

    void theFullestRowDecides() {
        Bench bench = forum();
        QCOMPARE(bench.verdict("wide-row"), "quiet");
        bench.facts("remark", "room_id", {.topShare = 0.75})
            .statement("say", 80, "INSERT INTO remark VALUES (:room, :seq, :words)");
        QCOMPARE(bench.verdict("wide-row:r:remark"), "warning");
        VERIFY_SAYS(bench.message("wide-row"), "holds 300 k rows");
        VERIFY_SAYS(bench.message("wide-row"), "1.3 GiB a day");
        for (const Fix& fix : bench.fixes("wide-row"))
            QVERIFY2(fix.title.ends_with("(room_id, seq descending)"), fix.title.c_str());
        bench.fix("wide-row");
        const double before = bench.plan("recent").cost.rowsScanned;
        QVERIFY(bench.rows("remark", 4e9).plan("recent").cost.rowsScanned <= before + 1);
    }

    void childrenThatComeWithTheirParentAreBounded() {
        Bench bench = forum();
        QCOMPARE(bench.statement("say", 80, "INSERT INTO remark VALUES (:room, :seq, :words)").verdict("wide-row"),
                 "warning");
        QCOMPARE(bench.statement("open", 8, "INSERT INTO room VALUES (:id, :topic)").verdict("wide-row"), "quiet");
    }

    void changingACopiedRowRewritesEveryCopy() {
        Bench bench = meters();
        bench.statement("move", 0.1, "UPDATE meter SET street = :street WHERE id = :id");
        QCOMPARE(bench.verdict("write-fan-out"), "quiet");
        bench.htables(
            "{'name': 'meter', 'root': 'meter'}, {'name': 'r', 'root': 'reading', 'key': {'parts': ['meter_id', 'id']},"
            " 'families': [{'name': 'd', 'members': [{'table': 'reading'}, {'table': 'meter', 'as': 'copy'}]}]}");
        QCOMPARE(bench.verdict("write-fan-out:move"), "warning");
        VERIFY_SAYS(bench.message("write-fan-out"), "600 k rows");
        QCOMPARE(bench.fixes("write-fan-out").size(), 2U);
        QCOMPARE(bench.rows("reading", 20000).verdict("write-fan-out"), "note");
    }

    void uniqueIsLostUnlessItsRowIsClaimed() {
        Bench bench = club();
        QCOMPARE(bench.verdict("lost-constraint"), "quiet");
        bench.statement("join", 3, "INSERT INTO rower VALUES (:id, :phone, :lake, 0)");
        QCOMPARE(bench.verdict("lost-constraint:rower:phone"), "warning");
        QCOMPARE(bench.fix("lost-constraint").complaints(), "");
        QCOMPARE(bench.plan("join").write->upkeep.front().guard, Upkeep::Guard::Absent);
    }

    void anIndexMakesWritesSeveralSteps() {
        Bench bench = club();
        bench.statement("on_lake", 40, "SELECT id, strokes FROM rower WHERE lake = :lake")
            .statement("move", 2, "UPDATE rower SET lake = :lake WHERE id = :id")
            .statement("score", 400, "UPDATE rower SET strokes = :strokes WHERE id = :id");
        QCOMPARE(bench.verdict("lost-atomicity"), "quiet");
        bench.edit(addLakeIndex);
        VERIFY_SAYS(bench.message("lost-atomicity:move"), "1 read, 1 delete and 2 puts");
        QCOMPARE(bench.verdict("lost-atomicity:score"), "note");
        QCOMPARE(bench.verdict("changing-key:by_lake"), "note");
        QCOMPARE(bench.complaints(), "");

        bench.statement("row", 400, "UPDATE rower SET strokes = strokes + 1 WHERE id = :id");
        QCOMPARE(bench.verdict("lost-atomicity:row"), "warning");
        QVERIFY(bench.fix("lost-atomicity:row", "only in rower").plan("row").write->atomic);
    }

    void aTransactionThatOneRowCouldHoldIsAWarning() {
        Bench bench = shop();
        QCOMPARE(bench.verdict("lost-atomicity:transaction:buy"), "warning");
        QCOMPARE(bench.fix("lost-atomicity").design().htables.size(), 1U);
        QCOMPARE(bench.complaints(), "");
    }

    void movingTheOnlyCopyOfARowIsAWarning() {
        Bench bench = club();
        bench.statement("move", 2, "UPDATE rower SET lake = :lake WHERE id = :id");
        bench.htables("{'name': 'r', 'root': 'rower', 'key': {'parts': ['lake', 'id']}}");
        QCOMPARE(bench.verdict("changing-key:r"), "warning");
        VERIFY_SAYS(bench.message("changing-key"), "a read to learn the old key");
        QCOMPARE(bench.fix("changing-key").design().htables[0].key.parts.size(), 1U);
    }

    void aCopyThatNothingReadsIsUnused() {
        Bench bench = club();
        QCOMPARE(bench.edit(addLakeIndex).verdict("unused-htable:by_lake"), "warning");
        QCOMPARE(bench.verdict("unused-htable:rower"), "quiet");
        Bench pinned = bench;
        QCOMPARE(pinned.edit([](Design& design) { design.htables[1].pinned = true; }).verdict("unused-htable"),
                 "quiet");
        QCOMPARE(bench.fix("unused-htable").design().htables.size(), 1U);
    }

    void splitPointsMustFallAmongTheKeys() {
        Bench bench = dives();
        const auto split = [&](const std::vector<std::string>& points) {
            return bench.edit([&](Design& design) { design.htables[0].splits = points; }).verdict("split-mismatch");
        };
        QCOMPARE(split({"4g", "4n", "4t"}), "quiet");
        QCOMPARE(split({"g", "n", "t"}), "warning");
        QCOMPARE(bench.fix("split-mismatch").design().htables[0].regions, 4);
        bench.edit([](Design& design) { design.htables[0].key.salt.buckets = 4; });
        QCOMPARE(split({"\x01", "\x02", "\x03"}), "quiet");
        QCOMPARE(split({"1", "2", "3"}), "warning");
    }

    void longKeysOutweighSmallValues() {
        Bench bench("CREATE TABLE hit (url VARCHAR(400) PRIMARY KEY, seen INT NOT NULL, kept INT NOT NULL);");
        QCOMPARE(bench.rows("hit", 1000).facts("hit", "url", {.width = 150}).verdict("cell-overhead"), "quiet");
        QCOMPARE(bench.rows("hit", 1e8).verdict("cell-overhead"), "warning");
        const Preview preview = bench.fixes("cell-overhead").front().preview;
        QVERIFY(preview.storageBytesAfter < preview.storageBytesBefore / 2);
    }

    void aLargeValueGetsOutOfTheWay() {
        Bench bench("CREATE TABLE song (id INT PRIMARY KEY, title VARCHAR(30) NOT NULL, score TEXT NOT NULL);");
        bench.facts("song", "score", {.width = 300000})
            .statement("title", 100, "SELECT title FROM song WHERE id = :id");
        QCOMPARE(bench.verdict("large-value"), "warning");
        QCOMPARE(bench.fix("large-value", "family of its own").verdict("large-value"), "note");
        QCOMPARE(bench.fix("large-value", "MOB").verdict("large-value"), "quiet");
    }

    void familySettingsAreWeighed() {
        Bench bench = club();
        const auto set = [&](const FamilySettings& settings) -> Bench& {
            return bench.edit([&](Design& design) { design.htables[0].families[0].settings = settings; });
        };
        QCOMPARE(bench.verdict("old-versions"), "quiet");
        QCOMPARE(bench.verdict("bloom-off"), "quiet");
        QCOMPARE(set({.versions = 3}).verdict("old-versions"), "note");
        QCOMPARE(set({.versions = 1000}).verdict("old-versions"), "warning");
        QCOMPARE(set({.bloom = Bloom::None}).verdict("bloom-off"), "note");
        QCOMPARE(bench.fix("bloom-off").verdict("bloom-off"), "quiet");
    }

    void aQueueLeavesTombstones() {
        Bench bench("CREATE TABLE job (id INT PRIMARY KEY, task INT NOT NULL);");
        bench.statement("add", 10, "INSERT INTO job VALUES (:id, :task)")
            .statement("next", 10, "SELECT id FROM job ORDER BY id LIMIT 1");
        QCOMPARE(bench.verdict("tombstones"), "quiet");
        bench.statement("done", 10, "DELETE FROM job WHERE id = :id");
        VERIFY_SAYS(bench.message("tombstones"), "864 k rows");
    }

    void regionsMustFitTheServers() {
        Bench bench = meters();
        QCOMPARE(bench.verdict("region-count"), "quiet");
        QCOMPARE(bench.rows("reading", 3e11).verdict("region-count"), "note");
    }
};

QTEST_GUILESS_MAIN(AdviceRulesTest)
#include "advice_rules_test.moc"
