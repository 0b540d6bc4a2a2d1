#include "engine/lsm/region/policies.h"
#include "engine/lsm/store.h"
#include "tests/lsm/support.h"

#include <QTest>
#include <fmt/core.h>

#include <atomic>
#include <optional>
#include <thread>

using namespace rowsmith::lsm;

namespace {

std::string key(int number) {
    return fmt::format("{:04}", number);
}

void load(Table& table, int first, int end, Timestamp time, int step = 1) {
    const auto loader = table.bulkLoad({.timestamp = time});
    for (int number = first; number < end; number += step)
        for (const FamilyDescriptor& family : table.descriptor().families)
            loader->add(key(number), {family.name, "q", key(number) + std::string(96, '.')});
    loader->finish();
}

std::size_t fileCount(const Table& table, std::size_t family = 0) {
    return table.describe().regions.at(0).families.at(family).files.size();
}

} // namespace

class StoreTest : public QObject {
    Q_OBJECT

    std::optional<ScratchFolder> folder_;
    std::optional<Store> store_;
    Timestamp now_ = 0;
    Counters cost_;

    void open(StoreOptions options) {
        store_.reset();
        options.clock = [this] { return now_; };
        store_.emplace(folder_->path(), options);
    }

private slots:
    void init() {
        store_.reset();
        folder_.emplace();
        now_ = 1000;
        cost_ = {};
        open({.durability = Durability::Scratch, .servers = 2});
    }

    void aMarkerMasksLaterPutsUntilAMajorCompaction() {
        const auto table = store_->createTable({"t", {{"f"}}});
        write(*table, Mutation{"r"}.deleteColumn("f", "q", 10));
        table->flush();
        write(*table, Mutation{"r"}.put("f", "q", "v", 5));
        QCOMPARE(showAll(*table), "");
        QCOMPARE(costOf(*table, {}).deleteMarkers, 1);
        QCOMPARE(costOf(*table, {}).rowsFiltered, 1);
        table->majorCompact();
        QCOMPARE(showAll(*table), "r/f:q@5=v\n");
    }

    void aPutInTheMillisecondOfADeleteIsNotLost() {
        const auto table = store_->createTable({"t", {{"f"}}});
        const std::vector batch{Mutation{"r"}.put("f", "q", "old"), Mutation{"r"}.deleteRow(),
                                Mutation{"r"}.put("f", "q", "new")};
        table->batch(batch, cost_);
        QCOMPARE(showAll(*table), "r/f:q@1001=new\n");
    }

    void writeTimesGoOnAfterReopening() {
        open({Durability::Logged});
        store_->createTable({"t", {{"f"}}});
        for (const bool flush : {false, true}) {
            write(*store_->table("t"), Mutation{"r"}.deleteRow());
            if (flush)
                store_->table("t")->flush();
            now_ -= 100;
            open({Durability::Logged});
            write(*store_->table("t"), Mutation{"r"}.put("f", "q", "v"));
            QCOMPARE(showAll(*store_->table("t")), flush ? "r/f:q@1002=v\n" : "r/f:q@1001=v\n");
        }
    }

    void deletingTheNewestVersionFindsItsTime() {
        const auto table = store_->createTable({"t", {{.name = "f", .versions = 5}}});
        const Edit newest{CellType::Delete, "f", "q"};
        const std::vector batch{Mutation{"r"}.put("f", "q", "1", 1).put("f", "q", "2", 2).put("f", "q", "3", 3),
                                Mutation{"r", {newest, newest}}};
        table->batch(batch, cost_);
        QCOMPARE(showAll(*table, {.select = {.versions = 5}}), "r/f:q@1=1\n");
    }

    void cellsExpire() {
        const auto table = store_->createTable({"t", {{.name = "f", .ttlSeconds = 2}}});
        write(*table, Mutation{"r"}.put("f", "q", "v"));
        table->flush();
        now_ += 2000;
        QCOMPARE(showAll(*table), "r/f:q@1000=v\n");
        ++now_;
        QCOMPARE(showAll(*table), "");
        QCOMPARE(costOf(*table, {}).filesSkippedByTime, 1);
        write(*table, Mutation{"s"}.put("f", "q", "v"));
        table->flush();
        table->compact();
        QCOMPARE(folder_->fileCount(), 1U);
        now_ += 3000;
        table->majorCompact();
        QCOMPARE(table->describe().regions[0].families[0].files.at(0).cells, 0);
        QCOMPARE(showAll(*table, {.reversed = true}), "");
    }

    void countersAndConditions() {
        const auto table = store_->createTable({"t", {{"f"}}});
        QCOMPARE(table->increment({"r", "f", "n", 5}, cost_), 5);
        QCOMPARE(table->increment({"r", "f", "n", -7}, cost_), -2);
        QVERIFY(table->checkAndMutate({"f", "q"}, Mutation{"r"}.put("f", "q", "b"), cost_));
        QVERIFY(!table->checkAndMutate({"f", "q"}, Mutation{"r"}.put("f", "q", "x"), cost_));
        QVERIFY(table->checkAndMutate({"f", "q", "c", CompareOp::Less}, Mutation{"r"}.put("f", "q", "c"), cost_));
        QCOMPARE(cost_.rpcs, 5);
        QCOMPARE(cost_.cellsWritten, 4);
        QCOMPARE(messageOf<RequestError>([&] { table->increment({"r", "f", "q"}, cost_); }),
                 "a counter has 8 bytes, but this cell has 1");
    }

    void badRequestsChangeNothing() {
        const auto table = store_->createTable({"t", {{"f"}}});
        const Mutation good = Mutation{"r"}.put("f", "q", "v");
        for (const Mutation& bad :
             {Mutation{"r"}, Mutation{""}.put("f", "q", "v"), Mutation{"r"}.put("g", "q", "v"),
              Mutation{std::string(maxRowLength + 1, 'r')}.put("f", "q", "v"), Mutation{"r"}.put("f", "q", "v", -1),
              Mutation{"r"}.put("f", "q", std::string(maxCellSize, 'v'))})
            QVERIFY(!messageOf<RequestError>([&] { table->batch(std::vector{good, bad}, cost_); }).empty());
        QCOMPARE(showAll(*table), "");
        for (const Selection& bad :
             {Selection{.columns = {{"g"}}}, Selection{.time = {5, 4}}, Selection{.versions = 0}})
            QVERIFY(!messageOf<RequestError>([&] { table->scan({.select = bad}); }).empty());
        for (const TableDescriptor& bad : {TableDescriptor{"t", {{"f"}}},
                                           {"a b", {{"f"}}},
                                           {"u"},
                                           {"u", {{"f:"}}},
                                           {"u", {{".."}}},
                                           {"u", {{"f"}, {"f"}}},
                                           {"u", {{"f"}}, {"a", "a"}},
                                           {"u", {{"f"}}, {""}}})
            QVERIFY(!messageOf<RequestError>([&] { store_->createTable(bad); }).empty());
    }

    /// The figures of HBase's own TestScannerBlockSizeLimits.
    void aReadPaysForTheBlocksItExamines() {
        const auto table = store_->createTable({"t", {{.name = "0", .blockSize = 2048}}});
        const auto loader = table->bulkLoad();
        for (int column = 0; column < 6; ++column)
            loader->add("row1", {"0", key(column), std::string(1000, 'v')});
        loader->finish();
        const Counters cost =
            costOf(*table, {.startRow = "row1", .select = {.columns = {{"0", key(1)}, {"0", key(2)}}}});
        QCOMPARE(cost.blockBytes, 4120);
        QCOMPARE(cost.rowsScanned, 1);
        QCOMPARE(cost.rpcs, 1);
    }

    void theTraceSaysWhichFilesWereSkippedAndWhy() {
        const auto table = store_->createTable(
            {.name = "t", .families = {{.name = "f", .blockSize = 1024}}, .splits = {key(500)}, .autoCompact = false});
        load(*table, 0, 100, 1);
        load(*table, 60, 100, 20);
        load(*table, 1, 100, 20, 2);
        load(*table, 0, 100, 20, 2);
        ReadTrace trace;
        table->get({key(50), {.time = {10, 30}}}, cost_, &trace);

        const RegionLayout region = table->describe(true).regions[0];
        QCOMPARE(trace.regions.size(), 1U);
        QCOMPARE(trace.regions[0].id, region.id);
        const std::vector uses{FileUse::SkippedByTime, FileUse::SkippedByKeyRange, FileUse::SkippedByBloom,
                               FileUse::Opened};
        for (std::size_t index = 0; index < uses.size(); ++index) {
            QCOMPARE(trace.regions[0].files.at(index).use, uses[index]);
            QCOMPARE(trace.regions[0].files.at(index).id, region.families[0].files.at(index).id);
        }
        const std::vector<BlockLayout>& blocks = region.families[0].files[3].blocks;
        const std::uint32_t read = trace.regions[0].files[3].blocks.at(0);
        QVERIFY(blocks.at(read).firstRow <= key(50) && key(50) < blocks.at(read + 1).firstRow);
        QCOMPARE(cost_.diskBytes, blocks[read].storedBytes);
    }

    void theCacheKeepsRecentBlocks() {
        open({.durability = Durability::Scratch, .blockCacheBytes = 10'000});
        const auto table = store_->createTable({"t", {{.name = "f", .blockSize = 1024}}});
        load(*table, 0, 1000, 1);
        const auto misses = [&](int row) {
            Counters cost;
            table->get({key(row)}, cost);
            return cost.cacheMisses;
        };
        QCOMPARE(misses(1), 1);
        for (int row = 101; row < 1000; row += 40) {
            QVERIFY(misses(row) > 0);
            QCOMPARE(misses(1), 0);
        }
        QCOMPARE(misses(101), 1);
        store_->dropBlockCache();
        QCOMPARE(misses(1), 1);
    }

    void batchesCostOneRpcForEachServer() {
        const auto table = store_->createTable({"t", {{"f"}}, {"b", "c", "d"}});
        table->batch(std::vector{Mutation{"a"}.put("f", "", "1"), Mutation{"c"}.put("f", "", "2")}, cost_);
        QCOMPARE(cost_.rpcs, 1);
        cost_ = {};
        const std::vector<Result> results = table->multiGet(std::vector<Get>{{"c"}, {"b"}, {"a"}, {"a2"}}, cost_);
        QCOMPARE(show(results[0].cells()), "c/f:@1000=2\n");
        QVERIFY(results[1].empty());
        QCOMPARE(cost_.rpcs, 2);
        QCOMPARE(cost_.regions, 3);
        QCOMPARE(store_->serverLoads()[0].reads, 3);
        QCOMPARE(store_->serverLoads()[0].writes, 2);
        QCOMPARE(store_->serverLoads()[1].reads, 1);
        store_->resetLoads();
        QCOMPARE(table->describe().regions[0].load.reads, 0);
    }

    void aSecondFamilyIsReadOnlyForRowsThatPass() {
        const auto table =
            store_->createTable({"t", {{.name = "a", .blockSize = 1024}, {.name = "b", .blockSize = 1024}}});
        load(*table, 0, 1000, 1);
        SingleColumnValueFilter filter{.family = "b", .qualifier = "q", .value = key(700), .prefixOnly = true};
        const Counters lazy = costOf(*table, {.select = {.filter = filter}});
        filter.filterIfMissing = false;
        const Counters eager = costOf(*table, {.select = {.filter = filter}});
        QCOMPARE(lazy.cellsReturned, 2);
        QCOMPARE(lazy.rowsScanned, 1001);
        QCOMPARE(lazy.rowsFiltered, 999);
        QVERIFY(lazy.blockBytes < eager.blockBytes * 52 / 100);
    }

    void aScannerOutlivesChangesToItsTable() {
        const auto table =
            store_->createTable({"t", {{.name = "f", .compression = Compression::Lz4, .blockSize = 1024}}});
        load(*table, 0, 200, 1);
        write(*table, Mutation{key(300)}.put("f", "q", "v"));
        const std::string before = showAll(*table);
        const auto scanner = table->scan({});
        const std::string first = show(scanner->next());
        write(*table, Mutation{key(100)}.deleteRow());
        table->split(key(50));
        store_->dropTable("t");
        store_->dropBlockCache();
        QCOMPARE(first + showAll(*scanner), before);
        QCOMPARE(folder_->fileCount(), 0U);
        QVERIFY(!messageOf<RequestError>([&] { table->scan({}); }).empty());
    }

    void flushesCompactsAndSplitsByItself() {
        const auto table =
            store_->createTable({.name = "t", .families = {{.name = "f", .blockSize = 1024}}, .flushSize = 20'000});
        std::vector<std::size_t> fileCounts{0};
        for (int number = 0; table->describe().regions.size() == 1; ++number) {
            QVERIFY(number < 2000);
            if (fileCount(*table) != fileCounts.back())
                fileCounts.push_back(fileCount(*table));
            write(*table, Mutation{key(number)}.put("f", "q", std::string(20, 'v')));
        }
        fileCounts.resize(4);
        QCOMPARE(fileCounts, std::vector<std::size_t>({0, 1, 2, 1}));
        const TableLayout layout = table->describe();
        QCOMPARE(layout.regions[0].endRow, layout.regions[1].startRow);
        QVERIFY(layout.regions[0].server != layout.regions[1].server);
    }

    void oldEditsMemoryAndTheLogForceFlushes() {
        open({.durability = Durability::Logged, .memStoreBytes = 100'000, .logBytes = 160'000});
        const auto quiet = store_->createTable({"quiet", {{"f"}}});
        write(*quiet, Mutation{"r"}.put("f", "q", "v"));
        now_ += 3'600'001;
        write(*quiet, Mutation{"r"}.put("f", "q", "v"));
        QCOMPARE(fileCount(*quiet), 1U);

        const auto busy = store_->createTable({"busy", {{"f"}}, {"b"}});
        write(*quiet, Mutation{"r"}.put("f", "q", std::string(100'000, 'v')));
        write(*busy, Mutation{"a"}.put("f", "q", "v"));
        QCOMPARE(fileCount(*quiet), 2U);

        for (int count = 0; count < 20; ++count)
            write(*busy, Mutation{"b"}.put("f", "q", std::string(10'000, 'v')));
        QCOMPARE(fileCount(*busy), 1U);
    }

    void policiesAreHBases() {
        using Sizes = std::vector<std::int64_t>;
        QCOMPARE(filesToCompact(Sizes{100, 50, 23, 12, 12}, 10), (FileRun{0, 5}));
        QCOMPARE(filesToCompact(Sizes{100, 25, 12, 12}, 10), (FileRun{1, 3}));
        QCOMPARE(filesToCompact(Sizes{100, 30, 12, 12}, 10), FileRun{});
        QCOMPARE(filesToCompact(Sizes{100, 30, 12, 12}, 200), (FileRun{0, 4}));
        QCOMPARE(filesToCompact(Sizes{9, 9, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}, 10), (FileRun{2, 10}));
        QCOMPARE(familiesToFlush(Sizes{100 << 20, 29 << 20}, 128 << 20), std::vector<std::size_t>{0});
        QCOMPARE(familiesToFlush(Sizes{9 << 20, 1 << 20}, 8 << 20), std::vector<std::size_t>({0, 1}));
    }

    void readersSeeWholeWritesWhileOthersWrite() {
        const auto table = store_->createTable({.name = "t", .families = {{"a"}, {"b"}}, .flushSize = 40'000});
        std::atomic<int> torn = 0;
        const auto read = [&](const std::stop_token& stop, bool reversed) {
            while (!stop.stop_requested()) {
                const auto scanner = table->scan({.reversed = reversed});
                for (RowView row = scanner->next(); !row.empty(); row = scanner->next())
                    torn += row[0].family == "a" && (row.size() != 2 || row[0].value != row[1].value) ? 1 : 0;
                store_->dropBlockCache();
            }
        };
        const auto work = [&] {
            Counters cost;
            for (int count = 0; count < 3000; ++count) {
                const std::string value = std::to_string(table->increment({"counter", "b", "n"}, cost));
                write(*table, Mutation{key(count % 97)}.put("a", "q", value).put("b", "q", value));
            }
        };
        {
            const std::jthread forwards(read, false);
            const std::jthread backwards(read, true);
            const std::jthread writer(work);
            work();
        }
        QCOMPARE(torn.load(), 0);
        QCOMPARE(table->increment({"counter", "b", "n", 0}, cost_), 6000);
    }
};

QTEST_GUILESS_MAIN(StoreTest)
#include "store_test.moc"
