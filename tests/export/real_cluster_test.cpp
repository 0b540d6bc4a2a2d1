#include "engine/move/production_tables.h"
#include "engine/remote/calibrate.h"
#include "engine/remote/deploy.h"
#include "engine/remote/on_cluster.h"
#include "engine/run/sample_runner.h"
#include "model/file/project_file.h"
#include "model/import/text.h"
#include "model/wording.h"
#include "tests/export/stand_in.h"
#include "tests/export/workshop.h"

#include <QDir>
#include <QProcess>
#include <QTest>
#include <fmt/core.h>

// Needs a real HBase, and is skipped without one: tests/hbase/deployment starts one and runs this.

using namespace rowsmith;
using namespace rowsmith::testing;

namespace {

/// Without timestamps, which differ between stores.
std::string textOf(lsm::RowView row) {
    std::string text;
    for (const lsm::Cell& cell : row)
        text += printableBytes(fmt::format("{}/{}:{}={} ", cell.row, cell.family, cell.qualifier, cell.value));
    return text + '\n';
}

std::string textOf(const lsm::Scan& scan) {
    return printableBytes(fmt::format("{}{}, {}{} reversed {}, limit {}, filter {}", scan.includeStart ? '[' : '(',
                                      scan.startRow, scan.stopRow, scan.includeStop ? ']' : ')', scan.reversed,
                                      scan.limit, scan.select.filter ? toFilterString(*scan.select.filter) : "none"));
}

std::string textOf(const lsm::Mutation& mutation) {
    std::string text = mutation.row;
    for (const lsm::Edit& edit : mutation.edits)
        text += fmt::format(" {} {}:{}={}",
                            edit.type == lsm::CellType::Put            ? "put"
                            : edit.type == lsm::CellType::DeleteColumn ? "delete"
                                                                       : "clear",
                            edit.family, edit.qualifier, edit.value);
    return printableBytes(text) + '\n';
}

std::string scanText(Backend& backend, const std::string& table, const lsm::Scan& scan = {}) {
    std::string text;
    const auto scanner = backend.scan(table, scan);
    for (lsm::RowView row = scanner->next(); !row.empty(); row = scanner->next())
        text += textOf(row);
    return text;
}

/// Requests made of the bytes that bounds and the filter language find hardest.
class Requests {
public:
    Dice dice{1};

    std::string bytes(int least = 0) {
        std::string text;
        for (int count = least + dice.below(3 - least); count > 0; --count)
            text += dice.pick(std::array{'\0', '\'', ')', '\xff'});
        return text;
    }
    /// Never empty, as in layouts. HBase can seek from such a cell past its family's delete marker.
    std::string qualifier() { return bytes(1); }
    std::string family() { return dice.word({"a", "b"}); }
    lsm::CompareOp op() { return static_cast<lsm::CompareOp>(dice.below(6)); }

    lsm::Mutation mutation() {
        lsm::Mutation row{bytes(1)};
        for (int count = 1 + dice.below(4); count > 0; --count) {
            if (dice.oneIn(25))
                dice.oneIn(2) ? row.deleteRow() : row.deleteFamily(family());
            else
                dice.oneIn(5) ? row.deleteColumn(family(), qualifier()) : row.put(family(), qualifier(), bytes());
        }
        return row;
    }

    /// Backwards, HBase loses cells under a choice of column ranges, so plans never ask for that.
    lsm::Selection selection(bool reversed = false) {
        using Mode = lsm::FilterList::Mode;
        const auto value = [&] { return lsm::SingleColumnValueFilter{family(), bytes(), op(), bytes()}; };
        const auto range = [&] { return lsm::ColumnRangeFilter{bytes(), true, bytes(), dice.oneIn(2)}; };
        const std::array<std::optional<lsm::Filter>, 5> filters{
            std::nullopt, std::nullopt, value(), range(),
            lsm::FilterList{
                Mode::All,
                {lsm::FilterList{Mode::Any, {value(), value()}}, lsm::FilterList{Mode::Any, {range(), range()}}}}};
        return {.filter = filters[dice.below(filters.size() - (reversed ? 1 : 0))]};
    }

    lsm::Scan scan() {
        const bool reversed = dice.oneIn(2);
        lsm::Scan scan{bytes(), bytes(), dice.oneIn(2), dice.oneIn(2), reversed, selection(reversed), dice.below(4)};
        if (!scan.startRow.empty() && !scan.stopRow.empty() && (scan.startRow > scan.stopRow) != scan.reversed)
            std::swap(scan.startRow, scan.stopRow);
        return scan;
    }
};

bool has(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

/// Runs the job again and again, and stops it at a later stage each time, until it ends by itself. Counts the stops.
int stopsAtEachStage(const std::function<void(const Progress&)>& job) {
    std::set<std::string> stoppedAt;
    for (int stops = 0;; ++stops) {
        std::stop_source stop;
        std::mutex turn;
        try {
            job({stop.get_token(), [&](std::string_view stage, double) {
                     const std::scoped_lock lock(turn);
                     if (!stop.stop_requested() && stoppedAt.emplace(stage).second)
                         stop.request_stop();
                 }});
            return stops;
        } catch (const Cancelled&) {
            continue;
        }
    }
}

} // namespace

class RealClusterTest : public QObject {
    Q_OBJECT

    const QString server_ = qEnvironmentVariable("ROWSMITH_TEST_HBASE");
    std::string url_;
    ClusterAddress address_;
    std::string space_; ///< New for each test.

    /// Runs a script whose first argument is the test server's folder.
    int runTool(const QString& program, const QStringList& arguments) const {
        QProcess process;
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start(program, QStringList{server_} + arguments);
        process.waitForFinished(-1);
        if (process.exitCode() != 0)
            qInfo("%s", process.readAll().right(1500).constData());
        return process.exitCode();
    }

    void compareWithDesign(const std::string& file) {
        const Project project = loadProject(file);
        Cluster cluster(address_);
        for (const lsm::TableDescriptor& table :
             productionTables(project, analyse(prepareScenario(project), project.design()), {})) {
            lsm::TableDescriptor found = cluster.describe(table.name).value().descriptor;
            found.splits = cluster.splits(table.name);
            QVERIFY2(found == table, table.name.c_str());
        }
    }

private slots:
    void initTestCase() {
        if (server_.isEmpty())
            QSKIP("ROWSMITH_TEST_HBASE does not name the folder of a running test server");
        url_ = "thrift://127.0.0.1:" + std::to_string(std::stoi(readFileBytes(server_.toStdString() + "/thrift.port")));
        address_ = parseClusterUrl(url_);
    }

    void init() { space_ = fmt::format("t{}", lsm::systemTime()); }

    void answersRequestsAsTheEngineDoes() {
        const lsm::TableDescriptor table{.name = space_, .families = {{"a"}, {"b"}}, .splits = {"'"}};
        const QTemporaryDir folder;
        lsm::Store store(folder.path().toStdString(), {.durability = lsm::Durability::Scratch});
        store.createTable(table);
        EngineBackend engine(store);
        Cluster cluster(address_);
        cluster.createTable(table);
        Requests make;
        lsm::Counters unused;
        for (int step = 0; step < 200; ++step) {
            const std::array batch{make.mutation(), make.mutation()};
            engine.mutate(space_, batch, unused);
            cluster.mutate(space_, batch, unused);
            const lsm::Condition condition{make.family(), make.bytes(), make.bytes(), make.op()};
            const lsm::Mutation guarded = make.mutation();
            QCOMPARE(cluster.checkAndMutate(space_, condition, guarded, unused),
                     engine.checkAndMutate(space_, condition, guarded, unused));
            QVERIFY2(scanText(cluster, space_) == scanText(engine, space_),
                     (textOf(batch[0]) + textOf(batch[1]) + textOf(guarded)).c_str());
            const lsm::Increment increment{make.bytes(1), "a", "count", step};
            QCOMPARE(cluster.increment(space_, increment, unused), engine.increment(space_, increment, unused));
            const lsm::Get get{make.bytes(1), make.selection()};
            QCOMPARE(textOf(cluster.get(space_, {&get, 1}, unused)[0].cells()),
                     textOf(engine.get(space_, {&get, 1}, unused)[0].cells()));
            const lsm::Scan scan = make.scan();
            const std::string found = scanText(cluster, space_, scan);
            const std::string wanted = scanText(engine, space_, scan);
            QVERIFY2(found == wanted, fmt::format("{} gives\n{}and not\n{}", textOf(scan), found, wanted).c_str());
        }
        std::vector<lsm::Mutation> many(1200);
        for (size_t row = 0; row < many.size(); ++row)
            many[row] = lsm::Mutation{std::to_string(row)}.put("a", "", "v");
        engine.mutate(space_, many, unused);
        cluster.mutate(space_, many, unused);
        for (const bool reversed : {false, true})
            QVERIFY(scanText(cluster, space_, {.reversed = reversed}) ==
                    scanText(engine, space_, {.reversed = reversed}));

        for (int turn = 0; turn < 100; ++turn) {
            const std::array batch{lsm::Mutation{"again"}.deleteRow(), lsm::Mutation{"again"}.put("a", "", "v")};
            cluster.mutate(space_, batch, unused);
            const lsm::Get get{"again"};
            QVERIFY(!cluster.get(space_, {&get, 1}, unused)[0].empty());
        }
    }

    void runsAnyDesignAsTheEngineDoes() {
        const Workshop shop;
        for (uint64_t seed = 1; seed <= 2; ++seed) {
            const Project project = shop.randomProject(seed, fmt::format("{}_{}", space_, seed));
            const Analysis analysis = analyse(prepareScenario(project), project.design());
            deploy(project, analysis, address_, {randomRows});
            for (const Difference& each :
                 verifyOnCluster(project, analysis, address_, {}, {3}).verification.differences)
                QFAIL(each.message.c_str());

            SampleStore store(makeSample(project, {}), 1);
            store.loadAll(analysis);
            EngineBackend engine(store.store());
            Cluster cluster(address_);
            for (const Plan& plan : analysis.plans) {
                // The cluster's sequences are shared with other tests.
                if (!plan.write || !plan.write->generatedColumns.empty())
                    continue;
                const Row parameters = chooseParameters(store.sample(), *plan.statement, {}, seed);
                const auto effectOn = [&](Backend& backend) {
                    std::string effect;
                    try {
                        effect = std::to_string(execute(analysis, plan, parameters, backend, {}, 0).changedRows);
                    } catch (const InputError& error) {
                        effect = error.what();
                    }
                    for (const int htable : touchedHTables(plan))
                        effect += scanText(backend, analysis.layout.htables[htable].name);
                    return effect;
                };
                QVERIFY(effectOn(cluster) == effectOn(engine));
            }
        }
    }

    void theShellAndHFilesGiveTheDesign() {
        const Workshop shop;
        const std::string project = shop.project(awkwardScript, awkwardQueries, awkwardDesign(space_));
        Workshop::must({"export", project, "--format", "hfiles", "-o", shop.path("my move")});
        Workshop::must({"export", project, "--format", "shell", "-o", shop.path("create.rb")});
        QCOMPARE(shop.read("create.rb"), shop.read("my move/create.rb"));
        const QStringList folder{QString::fromStdString(shop.path("my move"))};
        QCOMPARE(runTool(ROWSMITH_SOURCE_DIR "/tests/hbase/load-export", folder), 0);
        compareWithDesign(project);
        Workshop::must({"verify", project, "--on", url_});

        const auto refused = Workshop::run({"deploy", project, "--to", url_});
        QVERIFY(refused.status == 2 && has(refused.err, "was not made by deploy"));
    }

    void deployKeepsToItsOwnTables() {
        const Workshop shop;
        const std::string project = shop.project(awkwardScript, awkwardQueries, awkwardDesign(space_));
        const std::string orders = space_ + ":order";
        QCOMPARE(Workshop::run({"verify", project, "--on", url_}).status, 1);
        Workshop::must({"deploy", project, "--to", url_});
        compareWithDesign(project);
        Workshop::must({"verify", project, "--on", url_});
        QVERIFY(has(Workshop::must({"run", project, "--on", url_, "--json"}), R"("blockBytes": null)"));
        QCOMPARE(Workshop::run({"run", project, "--on", url_, "--query", "add"}).status, 2);

        Cluster cluster(address_);
        const lsm::Result row(cluster.scan(orders, {})->next());
        const lsm::Cell& cell = row.cells().front();
        const auto change =
            lsm::Mutation{std::string(cell.row)}.put(std::string(cell.family), std::string(cell.qualifier), "changed");
        lsm::Counters unused;
        cluster.mutate(orders, {&change, 1}, unused);
        QCOMPARE(Workshop::run({"verify", project, "--on", url_}).status, 1);

        QVERIFY(has(Workshop::must({"deploy", project, "--to", url_}), "kept"));
        const std::string other = shop.write("other.sql", "INSERT INTO \"order\" VALUES (7, 'x', NULL, 1);");
        QVERIFY(has(Workshop::run({"deploy", project, "--to", url_, "--data", other, "--replace", orders}).err,
                    "filled from other data"));
        QVERIFY(has(scanText(cluster, orders), "changed"));
        Workshop::must({"deploy", project, "--to", url_, "--replace", orders});
        Workshop::must({"verify", project, "--on", url_});

        Workshop::must({"run", project, "--on", url_, "--query", "add", "--writes", "--param", "text=new"});
        QVERIFY(has(scanText(cluster, orders), "=new "));
    }

    void deployFinishesAfterALostConnection() {
        const Workshop shop;
        const std::string project =
            shop.project("CREATE TABLE t (id INTEGER PRIMARY KEY, name TEXT NOT NULL);", "",
                         R"({"name": "n", "htables": [{"root": "t", "name": ")" + space_ + R"(:t"}]})");
        qint64 allowance = 150'000;
        const StandIn relay([&](QTcpSocket& client) {
            auto* gateway = client.findChild<QTcpSocket*>();
            if (!gateway) {
                gateway = new QTcpSocket(&client);
                gateway->connectToHost(QHostAddress::LocalHost, address_.port);
                connect(gateway, &QTcpSocket::readyRead, [&client, gateway] { client.write(gateway->readAll()); });
            }
            const qint64 sent = gateway->write(client.readAll());
            allowance -= sent;
            constexpr qint64 longerThanAGreeting = 100;
            if (allowance < 0 && sent > longerThanAGreeting)
                client.disconnectFromHost();
        });
        const auto cut =
            StandIn::serve([&] { return Workshop::run({"deploy", project, "--to", relay.url(), "--sample", "7000"}); });
        QVERIFY2(cut.status == 2 && has(cut.err, "closed the connection. Deploy again"), cut.err.c_str());
        QVERIFY(has(Workshop::must({"deploy", project, "--to", url_, "--sample", "7000"}), "finished"));
        Workshop::must({"verify", project, "--on", url_, "--sample", "7000"});
    }

    void aJobOnTheClusterStopsAtEachStage() {
        const Workshop shop;
        const std::string file = shop.project(
            "CREATE TABLE t (id INTEGER PRIMARY KEY, name TEXT NOT NULL);", "SELECT name FROM t WHERE id = ?;",
            R"({"name": "n", "htables": [{"root": "t", "name": ")" + space_ + R"(:t"}]})");
        const Project project = loadProject(file);
        const Analysis analysis = analyse(prepareScenario(project), project.design());
        const RowChoice rows{.sample = SampleOptions{7000}};
        QVERIFY(stopsAtEachStage(
                    [&](const Progress& progress) { deploy(project, analysis, address_, {rows}, progress); }) > 1);
        QVERIFY(stopsAtEachStage([&](const Progress& progress) {
                    verifyOnCluster(project, analysis, address_, rows, {}, progress);
                }) > 1);
        Workshop::must({"verify", file, "--on", url_, "--sample", "7000"});

        QVERIFY(stopsAtEachStage([&](const Progress& progress) { calibrate(address_, {}, 1, progress); }) > 1);
        QCOMPARE(QDir(server_ + "/data/hbase/data/default").entryList({"rowsmith_probe_*"}), QStringList());
        QVERIFY(QDir(server_ + "/data/hbase/data").exists(space_.c_str()));
    }

    void calibrateSavesAProfile() {
        const Workshop shop;
        const std::string project = shop.project("CREATE TABLE t (id INTEGER PRIMARY KEY);");
        Workshop::must({"calibrate", project, "--on", url_, "--seconds", "1"});
        const HardwareProfile fitted = loadProject(project).hardware;
        QVERIFY(fitted != HardwareProfile{} && fitted.servers == HardwareProfile{}.servers);
    }
};

QTEST_GUILESS_MAIN(RealClusterTest)
#include "real_cluster_test.moc"
