#include "engine/lsm/store.h"
#include "tests/lsm/fragile_disk.h"
#include "tests/lsm/support.h"

#include <QTest>
#include <fmt/core.h>

#include <atomic>
#include <functional>
#include <map>

using namespace rowsmith::lsm;
using Crash = FragileDisk::Crash;

namespace {

using Contents = std::map<std::string, std::string>;

/// Every row has the same value in both families, so a write that is half there shows.
Contents contentsOf(Store& store) {
    Contents found;
    if (!store.hasTable("t"))
        return found;
    const auto scanner = store.table("t")->scan({});
    for (RowView row = scanner->next(); !row.empty(); row = scanner->next())
        found[std::string(row[0].row)] = row.size() == 2 && row[0].value == row[1].value ? row[0].value : "torn";
    return found;
}

struct Step {
    std::function<void(Store&)> run;
    std::map<std::string, std::string> changes; ///< An empty value deletes the row.

    Contents appliedTo(Contents contents) const {
        for (const auto& [row, value] : changes)
            contents[row] = value;
        std::erase_if(contents, [](const auto& entry) { return entry.second.empty(); });
        return contents;
    }
};

Step writing(const std::map<std::string, std::string>& changes) {
    return {[changes](Store& store) {
                std::vector<Mutation> batch;
                batch.reserve(changes.size());
                for (const auto& [row, value] : changes)
                    batch.push_back(value.empty() ? Mutation{row}.deleteRow()
                                                  : Mutation{row}.put("a", "q", value).put("b", "q", value));
                Counters ignored;
                store.table("t")->batch(batch, ignored);
            },
            changes};
}

Step loading(const std::map<std::string, std::string>& changes) {
    return {[changes](Store& store) {
                const auto loader = store.table("t")->bulkLoad({.memoryBytes = 1});
                for (const auto& [row, value] : changes)
                    loader->add(row, std::vector<ColumnValue>{{"a", "q", value}, {"b", "q", value}});
                loader->finish();
            },
            changes};
}

/// Small limits make it flush, compact, split and start new logs along the way.
std::vector<Step> workload() {
    std::vector<Step> steps{{[](Store& store) {
        store.createTable({.name = "t", .families = {{"a"}, {"b"}}, .splits = {"r5"}, .flushSize = 1500});
    }}};
    Dice dice(3);
    const auto row = [&] { return fmt::format("r{}", dice.below(10)); };
    for (int count = 0; count < 40; ++count) {
        const std::string value = fmt::format("value {}", count);
        steps.push_back(writing({{row(), dice.oneIn(5) ? "" : value}, {row(), value}}));
        if (count == 12)
            steps.push_back(loading({{"r1", "loaded"}, {"r77", "loaded"}}));
        if (count == 20)
            steps.push_back({[](Store& store) { store.table("t")->split("r2"); }});
        if (count == 30)
            steps.push_back({[](Store& store) { store.table("t")->majorCompact(); }});
    }
    return steps;
}

StoreOptions on(const std::shared_ptr<FragileDisk>& disk, Durability durability = Durability::Synced) {
    static std::atomic<Timestamp> now = 0;
    return {.durability = durability, .logBytes = 4000, .fileSystem = disk, .clock = [] { return now += 10; }};
}

/// Writes a table of many blocks, and returns its only file.
std::filesystem::path fill(Store& store, const FamilyDescriptor& family) {
    const auto table = store.createTable({"t", {family}});
    const auto loader = table->bulkLoad({.timestamp = 1});
    for (int number = 0; number < 80; ++number)
        loader->add(fmt::format("row {:03}", number), {"f", "q", fmt::format("value {}", number)});
    loader->finish();
    return table->describe().regions[0].families[0].files[0].path;
}

} // namespace

class StoreFailureTest : public QObject {
    Q_OBJECT

private slots:
    void aCrashAtAnyChangeLosesNoAcknowledgedWrite_data() {
        QTest::addColumn<bool>("synced");
        QTest::newRow("synced, through power cuts") << true;
        QTest::newRow("logged, through the end of the process") << false;
    }

    void aCrashAtAnyChangeLosesNoAcknowledgedWrite() {
        QFETCH(bool, synced);
        const std::vector<Step> steps = workload();
        const std::vector<Crash> crashes =
            synced ? std::vector{Crash::Process, Crash::Power, Crash::PowerNames, Crash::PowerZeros}
                   : std::vector{Crash::Process};
        for (int point = 0;; ++point) {
            const auto disk = std::make_shared<FragileDisk>();
            Store store("/s", on(disk, synced ? Durability::Synced : Durability::Logged));
            disk->failChanges(point);
            Contents acknowledged;
            auto step = steps.begin();
            for (; step != steps.end() && messageOf<IoError>([&] { step->run(store); }).empty(); ++step)
                acknowledged = step->appliedTo(acknowledged);

            for (const Crash crash : crashes) {
                Store recovered("/s", on(disk->after(crash)));
                const Contents found = contentsOf(recovered);
                QVERIFY2(found == acknowledged || (step != steps.end() && found == step->appliedTo(acknowledged)),
                         qPrintable(QString("change %1, crash %2").arg(point).arg(static_cast<int>(crash))));
            }
            if (!disk->hasFailed()) {
                QVERIFY(point > 150);
                break;
            }
        }
    }

    void theStoreGoesOnAfterOneFailedChange() {
        const std::vector<Step> steps = workload();
        for (int point = 0;; ++point) {
            const auto disk = std::make_shared<FragileDisk>();
            Store store("/s", on(disk));
            disk->failChanges(point, point);
            Contents expected;
            for (const Step& step : steps) {
                if (!messageOf<IoError>([&] { step.run(store); }).empty())
                    step.run(store);
                expected = step.appliedTo(expected);
            }
            QVERIFY(contentsOf(store) == expected);
            Store recovered("/s", on(disk->after(Crash::Power)));
            QVERIFY2(contentsOf(recovered) == expected, qPrintable(QString::number(point)));
            if (!disk->hasFailed())
                break;
        }
    }

    void aFullDiskRefusesWritesAndKeepsTheRest() {
        const auto disk = std::make_shared<FragileDisk>();
        Store store("/s", on(disk));
        workload().front().run(store);
        disk->setCapacity(30'000);
        Contents acknowledged;
        std::string problem;
        while (problem.empty()) {
            const Step step = writing({{fmt::format("r{}", acknowledged.size()), std::string(100, 'v')}});
            problem = messageOf<IoError>([&] { step.run(store); });
            if (problem.empty())
                acknowledged = step.appliedTo(acknowledged);
        }
        QCOMPARE(problem, "No space left on device");
        QVERIFY(contentsOf(store) == acknowledged);
        const auto files = disk->list("/s");
        QVERIFY(!messageOf<IoError>([&] { loading({{"r1", std::string(40'000, 'v')}}).run(store); }).empty());
        QVERIFY(disk->list("/s") == files);

        disk->setCapacity(FragileDisk::never);
        const Step later = writing({{"later", "v"}});
        later.run(store);
        Store recovered("/s", on(disk->after(Crash::Power)));
        QVERIFY(contentsOf(recovered) == later.appliedTo(acknowledged));
    }

    void aFlippedByteNeverGivesAWrongCell_data() {
        QTest::addColumn<int>("format");
        for (const int format : {0, 1, 6, 7})
            QTest::addRow("format %d", format) << format;
    }

    void aFlippedByteNeverGivesAWrongCell() {
        QFETCH(int, format);
        const auto disk = std::make_shared<FragileDisk>();
        Store store("/s", on(disk));
        const std::filesystem::path path = fill(store, {.name = "f",
                                                        .compression = static_cast<Compression>(format % 4),
                                                        .encoding = static_cast<Encoding>(format / 4),
                                                        .blockSize = 1024});
        const std::string right = showAll(*store.table("t"));
        std::string& bytes = disk->bytesOf(path);
        const std::size_t trailer = bytes.size() - 4096;
        for (std::size_t at = 0; at < trailer + 120; ++at) {
            const auto bit = static_cast<char>(1 << at % 8);
            bytes[at] = static_cast<char>(bytes[at] ^ bit);
            std::string found;
            const std::string problem =
                messageOf<CorruptionError>([&] { found = showAll(*Store("/s", on(disk)).table("t")); });
            bytes[at] = static_cast<char>(bytes[at] ^ bit);
            // The trailer has no checksum, and not all of it matters.
            if (at < trailer)
                QVERIFY2(problem.starts_with(path.string() + ": checksum error"), qPrintable(QString::number(at)));
            else
                QVERIFY2(!problem.empty() || found == right, qPrintable(QString::number(at)));
        }
    }

    void aFlippedByteInALogOrAManifestIsReportedAndNothingIsRemoved() {
        const auto disk = std::make_shared<FragileDisk>();
        Store store("/s", on(disk));
        const std::vector<Step> steps = workload();
        for (int step = 0; step < 3; ++step)
            steps[step].run(store);
        const std::vector<std::string> names = disk->list("/s");
        QCOMPARE(names.size(), 2U);
        for (const std::string& name : names) {
            for (char& byte : disk->bytesOf("/s/" + name)) {
                byte = static_cast<char>(byte ^ 0x20);
                QVERIFY(messageOf<CorruptionError>([&] { const Store again("/s", on(disk)); }).find("checksum error") !=
                        std::string::npos);
                byte = static_cast<char>(byte ^ 0x20);
            }
        }
        QVERIFY(disk->list("/s") == names);
    }

    void recoverySweepsUpOnlyItsOwnLeftovers() {
        const auto disk = std::make_shared<FragileDisk>();
        for (const char* name :
             {"/s/00000000000000aa.hfile", "/s/00000000000000ab.partial", "/s/notes.wal", "/s/1.hfile"})
            disk->create(name);
        const Store store("/s", on(disk));
        QVERIFY(disk->list("/s") == std::vector<std::string>({"1.hfile", "notes.wal"}));
    }

    void aFolderIsOpenOnlyOnce() {
        const ScratchFolder folder;
        {
            Store first(folder.path());
            first.createTable({"t", {{"f"}}});
            QVERIFY(messageOf<IoError>([&] { const Store second(folder.path()); }).ends_with("is already open"));
        }
        QVERIFY(!messageOf<RequestError>([&] { const Store scratch(folder.path(), {Durability::Scratch}); }).empty());
        QVERIFY(Store(folder.path()).hasTable("t"));
    }
};

QTEST_GUILESS_MAIN(StoreFailureTest)
#include "store_failure_test.moc"
