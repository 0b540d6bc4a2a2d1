#include "model/file/files.h"
#include "model/file/project_file.h"
#include "model/file/project_lock.h"
#include "model/import/text.h"
#include "model/sqlite.h"
#include "model/sqlite_stop.h"
#include "model/temporary_folder.h"
#include "tests/robustness/workplace.h"

#include <QRegularExpression>
#include <QTest>
#include <sys/stat.h>

#include <csignal>

using namespace rowsmith;

namespace {

/// One for each way in which the program writes.
void addCommands() {
    QTest::addColumn<QString>("command");
    QTest::newRow("save") << "design shop.rowsmith --strategy merge";
    QTest::newRow("new rows") << "reimport shop.rowsmith new.sql";
    QTest::newRow("file") << "export shop.rowsmith --format json -o out";
    QTest::newRow("folder") << "export shop.rowsmith --format hfiles --data old.sql --timestamp 5 -o out";
    QTest::newRow("store") << "run shop.rowsmith";
}

void send(const QProcess& process, int signal) {
    kill(static_cast<pid_t>(process.processId()), signal);
}

bool waitsForItsTurn(QProcess& process) {
    process.setReadChannel(QProcess::StandardError);
    return process.waitForReadyRead(100'000) && process.readAll().startsWith("Waiting for another command");
}

} // namespace

class BreakingTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Workplace> place_;
    QString before_;

    /// All or nothing, and all if the program says so.
    bool isWhole(int status, const QString& after) const {
        const QString contents = place_->contents();
        return contents == after || (status != 0 && contents == before_);
    }

    /// Has strace bring `fault` on the first and some later uses of each call, with a new run for each.
    void strikeAtEach(const QStringList& calls, const QString& fault, const std::function<QStringList()>& litter) {
        QFETCH(const QString, command);
        if (place_->run("--version", {"sh", "-c", "strace -o /dev/null \"$0\" \"$1\""}) != 0)
            QSKIP("This needs strace, and leave to trace.");
        QCOMPARE(place_->run(command), 0);
        const QString after = place_->contents();
        // A project and its rows change in several steps, and each counts. The others only write more files.
        const int closely = command.startsWith("reimport") ? 4 : 1;
        int struck = 0;
        for (const QString& call : calls) {
            for (int turn = 1;; turn = turn < closely ? turn + 1 : turn * 6, ++struck) {
                place_->reset();
                const QString injection = QString("inject=%1:%2:when=%3").arg(call, fault).arg(turn);
                const int status = place_->run(
                    command, {"strace", "-f", "-o", place_->logFile(), "-e", "trace=" + call, "-e", injection});
                const QString log = QString::fromStdString(readFileBytes(place_->logFile().toStdString()));
                QVERIFY2(!log.contains(QRegularExpression("SIG(ABRT|SEGV|BUS)")), qPrintable(injection));
                QVERIFY2(isWhole(status, after), qPrintable(injection + ": " + place_->contents()));
                const QStringList left = litter();
                QVERIFY2(left.isEmpty(), qPrintable(injection + ": " + left.join(' ')));
                if (status == 0 && !log.contains("INJECTED"))
                    break;
            }
        }
        QVERIFY(struck > 0);
    }

private slots:
    void initTestCase() {
        place_ = std::make_unique<Workplace>();
        before_ = place_->contents();
    }
    void init() { place_->reset(); }

    void aKillLeavesAllOrNothing_data() { addCommands(); }
    void aKillLeavesAllOrNothing() {
        strikeAtEach({"write", "fsync", "/^rename"}, "signal=KILL", [&] {
            if (!place_->litter().isEmpty() && place_->run("design shop.rowsmith --strategy mirror") != 0)
                return QStringList{"the next command fails"};
            // Qt names the finished file just before it renames it. Nothing tells that name from one of the user's.
            return place_->litter().filter(QRegularExpression(R"(^(?!shop\.rowsmith\.[a-zA-Z]{6}$))"));
        });
    }

    void aFullDiskLeavesAllOrNothing_data() { addCommands(); }
    void aFullDiskLeavesAllOrNothing() {
        QStringList calls{"pwrite64", "fsync", "/^mkdir"};
#ifndef __SANITIZE_ADDRESS__ // The sanitizer probes memory with writes of its own, and dies if one fails.
        calls << "write";
#endif
        strikeAtEach(calls, "error=ENOSPC", [&] { return place_->litter(); });
    }

    void aSizeLimitIsAnError_data() { addCommands(); }
    void aSizeLimitIsAnError() {
        QFETCH(const QString, command);
        QVERIFY(place_->run(command, {"prlimit", "--fsize=300"}) > 0);
        QCOMPARE(place_->contents(), before_);
        QCOMPARE(place_->litter(), QStringList());
    }

    void aSignalStopsALongJob_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<int>("signal");
        // A query that outlasts the test, so that the signal cannot come too late.
        QTest::newRow("Ctrl-C") << "run large.rowsmith --sample 1000000 "
                                   "--sql \"SELECT count(*) FROM sales a, sales b WHERE a.shop + b.shop > 0\""
                                << SIGINT;
        QTest::newRow("TERM") << "export large.rowsmith --format hfiles --sample 1000000 -o out" << SIGTERM;
        QTest::newRow("HUP") << "verify large.rowsmith --sample 1000000" << SIGHUP;
        QTest::newRow("waiting for input") << "import - -o shop.rowsmith" << SIGTERM;
    }
    void aSignalStopsALongJob() {
        QFETCH(const QString, command);
        QFETCH(const int, signal);
        writeFile(place_->path("large.sql").toStdString(), "CREATE TABLE sales (id INT PRIMARY KEY, shop INT);");
        // A sample is no larger than its table.
        writeFile(place_->path("large.txt").toStdString(), "sales 1000000");
        QCOMPARE(place_->run("import large.sql --queries queries.sql --rows large.txt -o large.rowsmith"), 0);
        const auto process = place_->start(command, {"env", "--default-signal"});
        process->write("CREATE TABLE half (id INT PRIMARY KEY);");
        QVERIFY(QTest::qWaitFor([&] { return !place_->litter().filter("temporary").isEmpty(); }, 60'000));
        send(*process, signal);
        QCOMPARE(Workplace::finish(*process), signal == SIGINT ? 130 : -1);
        QCOMPARE(process->readAllStandardError(), "rowsmith: Cancelled\n");
        QCOMPARE(place_->contents(), before_);
        QCOMPARE(place_->litter(), QStringList({"large.rowsmith", "large.sql", "large.txt"}));
    }

    void aLongStatementStopsOnlyInAScope() {
        const std::string count =
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 100000) SELECT count(*) FROM n";
        sqlite::Database database;
        const std::stop_source source;
        source.request_stop();
        {
            const sqlite::StopScope scope(source.get_token());
            QVERIFY_THROWS_EXCEPTION(Cancelled, database.execute(count));
        }
        database.execute(count);
    }

    void aClosedPipeEndsItQuietly() {
        const auto process =
            place_->start("run shop.rowsmith", {"bash", "-c", R"(exec > >(true); wait $!; exec "$0" "$@")"});
        QCOMPARE(Workplace::finish(*process), -1);
        QCOMPARE(process->readAllStandardError(), "");
        QCOMPARE(place_->litter(), QStringList());
    }

    void commandsAtOnceLoseNoChange() {
        std::vector<std::unique_ptr<QProcess>> processes(8);
        for (size_t i = 0; i < processes.size(); ++i)
            processes[i] = place_->start(QString("design shop.rowsmith --strategy merge --name n%1").arg(i));
        for (const auto& process : processes)
            QCOMPARE(Workplace::finish(*process), 0);
        QCOMPARE(loadProject(place_->path("shop.rowsmith").toStdString()).designs.size(), processes.size() + 1);
        QCOMPARE(place_->litter(), QStringList());
    }

    void onlyWritersWaitAndTheyCanBeStopped() {
        const ProjectLock lock(place_->path("shop.rowsmith").toStdString(), {}, [] {});
        QCOMPARE(place_->run("info shop.rowsmith"), 0);
        for (const char* command :
             {"import new.sql -o shop.rowsmith", "workload ./shop.rowsmith --queries queries.sql"}) {
            const auto process = place_->start(command);
            QVERIFY(waitsForItsTurn(*process));
            send(*process, SIGINT);
            QCOMPARE(Workplace::finish(*process), 130);
        }
        QCOMPARE(place_->contents(), before_);
    }

    void anotherProgramsSaveIsNotWrittenOver() {
        const auto process = place_->start("reimport shop.rowsmith -");
        QTRY_VERIFY_WITH_TIMEOUT(!place_->litter().filter("temporary").isEmpty(), 100'000);
        const std::string file = place_->path("shop.rowsmith").toStdString();
        Project project = loadProject(file);
        project.hardware.servers += 1;
        saveProject(project, file);
        const QString saved = place_->contents();
        process->write("CREATE TABLE shops (id INT PRIMARY KEY);");
        process->closeWriteChannel();
        QCOMPARE(Workplace::finish(*process), 2);
        QVERIFY(process->readAllStandardError().contains("another program changed it"));
        QCOMPARE(place_->contents(), saved);
    }

    void onlyAbandonedFoldersAreRemoved() {
        namespace fs = std::filesystem;
        const fs::path work = place_->path("").toStdString();
        const TemporaryFolder live(work / "out");
        const auto named = [&](const char* end) {
            return fs::path(live.path().string().replace(live.path().string().size() - 6, 6, end));
        };
        fs::create_directories(named("killed") / "inside");
        fs::create_directories(named("of-the-user") / "inside");
        fs::create_directory_symlink(named("of-the-user"), named("linked"));
        removeAbandonedFolders(work);
        QVERIFY(!fs::exists(named("killed")));
        QVERIFY(fs::exists(live.path()));
        QVERIFY(fs::exists(named("linked") / "inside"));
    }

    void aPipeIsNotReplacedByAFile() {
        const std::string pipe = place_->path("out").toStdString();
        QCOMPARE(mkfifo(pipe.c_str(), 0600), 0);
        QVERIFY_THROWS_EXCEPTION(InputError, writeFile(pipe, "text"));
        QVERIFY(std::filesystem::is_fifo(pipe));
    }
};

QTEST_GUILESS_MAIN(BreakingTest)
#include "breaking_test.moc"
