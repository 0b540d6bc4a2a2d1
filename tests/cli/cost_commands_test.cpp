#include "tests/cli/shell.h"

#include <QJsonArray>
#include <QTest>

using namespace rowsmith;

namespace {

void importExample(const Shell& shell, const std::string& name) {
    const std::string folder = ROWSMITH_SOURCE_DIR "/resources/examples/" + name;
    QCOMPARE(shell
                 .run({"import", folder + "/schema.sql", "--queries", folder + "/queries.sql", "--rows",
                       folder + "/rows.txt", "-o", "p"})
                 .status,
             0);
}

QJsonValue firstDesign(const CommandResult& result) {
    return result.json()["designs"].toArray().at(0);
}

} // namespace

class CostCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void compareRanksTheDesigns() {
        const Shell shell;
        importExample(shell, "bookshop");
        shell.run({"design", "p", "--strategy", "advised"});
        const CommandResult result = shell.run({"compare", "p", "--json"});
        QCOMPARE(result.json()["bestRatio"].toString(), "advised");
        const QJsonValue mirror = firstDesign(result);
        QVERIFY(mirror["times"]["transfer"]["ms"].isNull() && mirror["times"]["query"]["score"].toDouble() < 0.01);
        QCOMPARE(mirror["years"].toArray().size(), 5);
        QCOMPARE(mirror["years"][4]["ratio"].toDouble(),
                 mirror["performanceIndex"].toDouble() / mirror["years"][4]["total"].toDouble());
        const QString text = shell.run({"compare", "p"}).out;
        QVERIFY(text.contains("advised gives the most for the money"));
        QCOMPARE(text.count("Repair"), 1);
        QCOMPARE(shell.run({"compare", "p", "--years"}).out.count("Repair"), 6);
    }

    void pricesAreKeptOnlyWhenSet() {
        const Shell shell;
        importExample(shell, "sensors");
        const auto downtime = [&](std::vector<std::string> words) {
            words.insert(words.begin(), {"compare", "p", "--json"});
            return firstDesign(shell.run(words))["years"][0]["downtime"].toDouble();
        };
        QCOMPARE(downtime({"--price", "downtimeHours=10"}), 2500);
        QCOMPARE(downtime({}), 1000);
        shell.run({"prices", "p", "--set", "downtimehours=0.5", "--set", "downtimePerHour=1e3"});
        QCOMPARE(downtime({}), 500);
        for (const char* bad : {"downtimeHours=-1", "downtimeHours=nan", "downtimeHours=1,5",
                                "downtimeHours=", "serverCores=0", "downtimeHours", "=1"})
            QCOMPARE(shell.run({"prices", "p", "--reset", "--set", bad}).status, 2);
        QVERIFY(shell.run({"prices", "p", "--set", "downtimeHour=1"}).err.contains("Did you mean \"downtimeHours\""));
        QCOMPARE(downtime({}), 500);
        shell.run({"prices", "p", "--reset"});
        QCOMPARE(downtime({}), 1000);
    }

    void stoppedCommandsWriteNothing() {
        const Shell shell;
        importExample(shell, "bookshop");
        std::stop_source stopped;
        stopped.request_stop();
        for (const auto& words : std::vector<std::vector<std::string>>{
                 {"code", "p"}, {"compare", "p"}, {"export", "p", "--format", "java", "-o", "Shop.java"}})
            QCOMPARE(shell.run(words, {}, stopped.get_token()).status, 130);
        QVERIFY(!std::filesystem::exists("Shop.java"));
    }

    void optionsThatCannotBeMetSayWhy() {
        const Shell shell;
        importExample(shell, "bookshop");
        QVERIFY(shell.run({"run", "p", "--sample", "300000000"}).err.contains("at most 20000000"));
        QVERIFY(shell.run({"design", "p", "--pin", "orders"}).err.contains("Only --strategy advised"));
        shell.run({"design", "p", "--strategy", "advised"});
        QVERIFY(shell.run({"advise", "p", "--apply", "1"}).err.contains("no single edit"));
    }

    void heatFindsTheHotRegion() {
        const Shell shell;
        importExample(shell, "sensors");
        const auto writes = [&] {
            return shell.run({"heat", "p", "--htable", "readings", "--sample", "3000", "--json"})
                .json()["htables"]
                .toArray()
                .at(0)["writes"];
        };
        QVERIFY(writes()["hot"].toBool());
        QCOMPARE(writes()["rowsPerSecond"].toDouble(), 20000);
        QVERIFY(shell.run({"heat", "p", "--sample", "3000"}).out.contains("Writes: region 13 takes 100%"));
        shell.write("salted.json", R"({"htables": [{"name": "readings", "root": "readings",
            "key": {"parts": [{"column": "taken_at"}, {"column": "sensor_id"}], "salt": {"buckets": 8}}}]})");
        shell.run({"design", "p", "--from", "salted.json"});
        QVERIFY(writes()["busiestShare"].toDouble(1) < 0.2);
        QVERIFY(shell.run({"heat", "p", "--htable", "nothing"}).err.contains("It has readings"));
    }
};

QTEST_GUILESS_MAIN(CostCommandsTest)

#include "cost_commands_test.moc"
