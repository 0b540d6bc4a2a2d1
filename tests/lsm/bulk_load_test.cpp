#include "engine/lsm/store.h"
#include "tests/lsm/support.h"

#include <QTest>
#include <fmt/core.h>

#include <fstream>
#include <map>
#include <stop_token>

using namespace rowsmith::lsm;

class BulkLoadTest : public QObject {
    Q_OBJECT

private slots:
    void sortsAndKeepsTheLastOfEachCell_data() {
        QTest::addColumn<int>("memory");
        QTest::addColumn<int>("count");
        QTest::newRow("in memory, on two threads") << (64 << 20) << 60'000;
        QTest::newRow("through files") << 100'000 << 10'000;
    }

    void sortsAndKeepsTheLastOfEachCell() {
        QFETCH(int, memory);
        QFETCH(int, count);
        const ScratchFolder folder;
        Store store(folder.path(), {Durability::Scratch});
        const auto table = store.createTable({"t", {{"b"}, {"a"}}, {"tenant/5", "\x80"}});
        const auto loader = table->bulkLoad({.timestamp = 7, .memoryBytes = static_cast<std::size_t>(memory)});
        // Long shared starts, keys that start other keys, and zero bytes are what a radix sort gets wrong.
        const std::vector<std::string> starts{"tenant/0000000000000000/", "tenant/5", "x", std::string(9, '\0'),
                                              "\xFF\xFF"};
        const std::vector<std::string> letters{std::string(1, '\0'), "a", "b", "\xFF"};
        std::map<std::string, std::map<std::string, std::string>> expected;
        Dice dice(1);
        for (int number = 0; number < count; ++number) {
            std::string row = dice.pick(starts);
            for (int length = dice.below(9); length > 0; --length)
                row += dice.pick(letters);
            const std::string family = dice.oneIn(2) ? "a" : "b";
            const std::string qualifier = std::to_string(dice.below(3));
            const std::string value = std::to_string(number) + std::string(dice.oneIn(50) ? 250 : 0, '.');
            loader->add(row, {family, qualifier, value});
            expected[row][fmt::format("{}:{}", family, qualifier)] = value;
        }
        const BulkLoadSummary summary = loader->finish();

        std::string text;
        for (const auto& [row, cells] : expected)
            for (const auto& [column, value] : cells)
                text += fmt::format("{}/{}@7={}\n", row, column, value);
        QVERIFY(showAll(*table) == text);
        QCOMPARE(summary.rows, std::ssize(expected));
        QCOMPARE(summary.cells + summary.replacedCells, count);
        QCOMPARE(summary.fileBytes, table->describe().fileBytes);
        QCOMPARE(folder.fileCount(), 6U);
    }

    void aCancelledOrFailedLoadLeavesNothing() {
        const ScratchFolder folder;
        Store store(folder.path(), {Durability::Scratch});
        const auto table = store.createTable({"t", {{"f"}}});
        for (const bool cancel : {true, false}) {
            const std::stop_source stop;
            auto loader = table->bulkLoad({.memoryBytes = 1, .stop = stop.get_token()});
            loader->add("r", {"f", "q", "v"});
            if (cancel)
                stop.request_stop();
            else
                QVERIFY(!messageOf<RequestError>([&] { loader->add("r", {"unknown", "q", "v"}); }).empty());
            QCOMPARE(messageOf<Error>([&] { loader->finish(); }),
                     cancel ? "cancelled" : "this bulk load has finished or failed");
            loader.reset();
            QCOMPARE(folder.fileCount(), 0U);
        }
    }

    void exportedFilesLoadIntoOtherRegions() {
        const ScratchFolder exported;
        const TableDescriptor descriptor{"t", {{.name = "f", .compression = Compression::Gz}, {"unused"}}, {"m"}};
        const auto loader = exportHFiles(descriptor, exported.path(), {.timestamp = 3, .memoryBytes = 1});
        for (const char* row : {"z", "a", "n"})
            loader->add(row, {"f", "q", row});
        QCOMPARE(loader->finish().files, 2);
        QCOMPARE(exported.fileCount(), 2U);
        QVERIFY(!messageOf<RequestError>([&] { exportHFiles(descriptor, exported.path()); }).empty());

        const ScratchFolder folder;
        Store store(folder.path());
        const auto table = store.createTable({"t", {{"f"}}, {"x"}});
        std::ofstream(exported.path() / "_SUCCESS").flush();
        std::ofstream(exported.path() / "f/junk") << "not an HFile";
        QVERIFY(messageOf<CorruptionError>([&] {
                    table->importHFiles(exported.path());
                }).ends_with("junk: it is not an HFile of version 3"));
        QCOMPARE(showAll(*table), "");
        std::filesystem::remove(exported.path() / "f/junk");
        table->importHFiles(exported.path());
        QCOMPARE(showAll(*table), "a/f:q@3=a\nn/f:q@3=n\nz/f:q@3=z\n");
        QCOMPARE(table->describe().regions[1].families[0].files.size(), 1U);
    }

    void aLargeIndexHasSeveralLevels() {
        const ScratchFolder folder;
        Store store(folder.path(), {Durability::Scratch});
        const auto table = store.createTable({"t", {{.name = "f", .blockSize = 1024}}});
        const auto row = [](int number) { return std::string(20'000, 'k') + fmt::format("{:03}", number); };
        const auto loader = table->bulkLoad();
        for (int number = 0; number < 150; ++number)
            loader->add(row(number), {"f", "q", std::to_string(number)});
        loader->finish();
        QCOMPARE(table->describe().regions[0].families[0].files[0].indexLevels, 3);
        Counters cost;
        for (int number = 0; number < 150; ++number)
            QCOMPARE(table->get({row(number)}, cost).cells()[0].value, std::to_string(number));
    }

    void bloomFiltersPassAboutOneAbsentRowInAHundred() {
        const ScratchFolder folder;
        Store store(folder.path(), {Durability::Scratch});
        const auto table = store.createTable({"t", {{"f"}}});
        const auto loader = table->bulkLoad();
        for (int number = 0; number < 13'600; ++number) // Nearly fills a chunk that was folded three times.
            loader->add(std::to_string(number), {"f", "", ""});
        loader->finish();
        Counters cost;
        for (int number = 0; number < 9000; ++number)
            table->get({std::to_string(number) + "x"}, cost);
        QVERIFY2(cost.filesOpened > 50 && cost.filesOpened < 140, qPrintable(QString::number(cost.filesOpened)));
    }
};

QTEST_GUILESS_MAIN(BulkLoadTest)
#include "bulk_load_test.moc"
