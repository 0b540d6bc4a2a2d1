#include "engine/load/sample_store.h"
#include "engine/outside/open_relational.h"
#include "engine/run/executor.h"
#include "engine/verify/stored_rows.h"
#include "model/import/import.h"
#include "model/import/live/connection.h"
#include "rules/plan/write_planner.h"
#include "tests/relational/requests.h"
#include "tests/support/answers.h"
#include "tests/support/random_design.h"
#include "tests/support/random_statement.h"

#include <QProcess>
#include <QTest>
#include <QUrl>
#include <fmt/core.h>

#include <csignal>
#include <thread>

// tests/servers/with-server gives these a server, which the last of them kills.

using namespace rowsmith;
using namespace rowsmith::testing;

namespace {

constexpr int64_t manyRows = 50'000;

} // namespace

class RelationalServerTest : public QObject {
    Q_OBJECT

    const std::string url_ = qEnvironmentVariable("ROWSMITH_TEST_DATABASE").toStdString();
    const bool mySql_ = url_.starts_with("mariadb");
    const Dialect dialect_ = mySql_ ? Dialect::MySql : Dialect::PostgreSql;
    Schema many_;

    void startClient(QProcess& client, const std::string& script) const {
        client.setProcessChannelMode(QProcess::ForwardedErrorChannel);
        if (mySql_)
            client.start("mariadb", {"--batch", "--skip-column-names", "--unbuffered",
                                     "--default-character-set=utf8mb4", "rowsmith"});
        else
            client.start("psql", {"-XqAt", "--set=ON_ERROR_STOP=1"});
        client.write(QByteArray::fromStdString((mySql_ ? "SET time_zone = '+00:00';" : "SET TIME ZONE 'UTC';") +
                                               script + ";\n"));
    }

    std::string run(const std::string& script) const {
        QProcess client;
        startClient(client, script);
        client.closeWriteChannel();
        if (!client.waitForFinished(-1) || client.exitCode() != 0)
            throw std::runtime_error("The server refused " + script.substr(0, 2000));
        return client.readAll().trimmed().toStdString();
    }

    /// Puts it in a schema of its own, and gives the URL.
    std::string create(Database& database, const std::string& name) const {
        run(fmt::format("CREATE SCHEMA {0}; {1} {0};\n{2}", name,
                        mySql_ ? "USE" : "SET search_path =", scriptOf(database)));
        for (Table& table : database.schema.tables)
            table.schemaName = name;
        return mySql_ ? url_.substr(0, url_.rfind('/') + 1) + name : url_;
    }

    TableRequest all(const char* table) const { return wholeTable(many_, many_.findTable(table).value()); }

    std::string ourSessions(const char* which) const {
        return run(
            mySql_
                ? fmt::format("SELECT count(*) FROM information_schema.processlist WHERE id <> connection_id() AND {}",
                              which)
                : fmt::format("SELECT count(*) FROM pg_stat_activity WHERE application_name = 'rowsmith' AND {}",
                              which));
    }

private slots:
    void initTestCase() {
        if (url_.empty())
            QSKIP("ROWSMITH_TEST_DATABASE names no server");
        run(fmt::format("CREATE TABLE one (id INT PRIMARY KEY, n INT, name VARCHAR(20));"
                        "CREATE TABLE pair (name VARCHAR(20), id BIGINT, PRIMARY KEY (name, id));"
                        "CREATE TABLE floating (x FLOAT8 PRIMARY KEY); CREATE TABLE bag (n INT);"
                        "INSERT INTO one SELECT seq, NULLIF(seq % 100, 5), concat('é', seq % 3) FROM {};"
                        "INSERT INTO pair SELECT name, id FROM one; INSERT INTO floating SELECT id / 7e0 FROM one;"
                        "INSERT INTO bag SELECT n FROM one",
                        fmt::format(fmt::runtime(mySql_ ? "seq_1_to_{}" : "generate_series(1, {}) seq"), manyRows)));
        many_ = importDatabase(url_, {}).schema;
    }

    void largeTablesComeInPagesAndKeysGoInBatches() {
        const auto backend = openRelational(url_);
        const auto work = [&](const TableRequest& request) {
            Cost cost;
            const std::vector<Row> rows = readAll(*backend, many_, request, cost, 7000);
            return fmt::format("{} of {} in {}", std::set(rows.begin(), rows.end()).size(), rows.size(),
                               cost.sqlStatements);
        };
        QCOMPARE(work(all("one")), "50000 of 50000 in 3");
        QCOMPARE(work(all("pair")), "50000 of 50000 in 3");
        QCOMPARE(work(all("floating")), "50000 of 50000 in 2");
        QCOMPARE(work(all("bag")), "50000 of 50000 in 1");
        TableRequest keyed = all("pair");
        keyed.keyColumns = {1, 0};
        for (int64_t id = 1; id <= 12'000; ++id)
            keyed.keys.push_back({id, id % 2 == 0 ? fmt::format("é{}", id % 3) : "'"});
        QCOMPARE(work(keyed), "6000 of 6000 in 3");

        TableRequest ordered = all("one");
        ordered.order = {{{0, 1}, true, true}};
        QCOMPARE(work(ordered), "50000 of 50000 in 5");
        Cost cost;
        backend->select(many_, ordered)->read(3, [](const Row& row) { QVERIFY(isNull(row[1])); }, cost, {});
        QCOMPARE(cost.sqlStatements, 1);
    }

    void aRequestSeesOneMomentAndTheNextSeesTheNext() {
        const auto backend = openRelational(url_);
        Cost cost;
        int64_t count = 0;
        const auto tally = [&](const Row&) { ++count; };
        auto cursor = backend->select(many_, all("pair"));
        cursor->read(1, tally, cost, {});
        run("DELETE FROM pair WHERE id <= 30");
        std::thread([&] { cursor->read(0, tally, cost, {}); }).join();
        QCOMPARE(count, manyRows);
        cursor.reset();
        QCOMPARE(std::ssize(readAll(*backend, many_, all("pair"), cost)), manyRows - 30);
    }

    void oddTypesAndNamesMissNoRow() {
        run(mySql_
                ? "CREATE TABLE `o'd``d?` (`:id` INT PRIMARY KEY, y YEAR, f FLOAT, d DOUBLE, b BIT(9), e ENUM('2', "
                  "'1', 'b'), "
                  "l VARCHAR(9) CHARSET latin1, m TEXT CHARSET utf8mb3, u BIGINT UNSIGNED, t TIMESTAMP(3) NULL, g "
                  "UUID, x DECIMAL(60, 25), s SET('a', 'b'), j JSON);"
                  "INSERT INTO `o'd``d?` VALUES (1, 2024, 0.1, 0.1, 5, '1', 'é', '_%!', 18446744073709551615, "
                  "'2024-01-01 00:00:00.5', uuid(), 1e-20, 'a,b', '[1]'),"
                  "(2, 1999, 1e30, 1e300, 256, '2', '', 'a\\\\''', 9007199254740993, NULL, uuid(), 1e30, '', NULL), "
                  "(3, NULL, -2.7, -1e-300, 0, 'b', 'A ', '中', 9007199254740992, '1971-01-01', NULL, -3, 'b', '{}')"
                : "CREATE TYPE mood AS ENUM ('sad', 'ok'); CREATE TYPE duo AS (a int, b int); CREATE EXTENSION citext;"
                  "CREATE TABLE \"o'd\"\"d?\" (\":id\" INT PRIMARY KEY, m MONEY, f REAL, d FLOAT8, e mood, c CHAR(4), "
                  "i citext, n INET, a INT[], p duo, t TIMESTAMPTZ, v INTERVAL, s TEXT, j JSON);"
                  "INSERT INTO \"o'd\"\"d?\" VALUES (1, 1234.5, 0.1, 0.1, 'ok', 'a', 'Ab', '10.0.0.1', '{1}', (1, "
                  "NULL), '2024-01-01 00:00:00.5+02', '1 day', '_%!', '[1]'),"
                  "(2, -3, 1e30, 1e300, 'sad', '', 'aB', NULL, '{}', (NULL, NULL), NULL, '24 hours', 'a\\''', NULL), "
                  "(3, NULL, -2.7, 'infinity', NULL, 'é b', 'c', '::1', NULL, NULL, '1971-01-01', NULL, '中', '{}')");
        Schema schema = importDatabase(url_, {}).schema;
        std::erase_if(schema.tables, [](const Table& table) { return !table.name.starts_with("o'd"); });
        const auto backend = openRelational(url_);
        Cost cost;
        const Database database{schema, {readAll(*backend, schema, wholeTable(schema, 0), cost)}};
        QCOMPARE(displayText(database.rows[0].at(0).at(1)), mySql_ ? "2024" : "1234.50");
        Surplus surplus;
        const std::string fault = faultOnRandomRequests(*backend, database, 1, databaseCount(600), surplus);
        QVERIFY2(fault.empty(), fault.c_str());
    }

    void missesNoRow() {
        Surplus surplus;
        for (int seed = 0; seed < databaseCount(8); ++seed) {
            Database database = randomDatabase(seed, {.dialect = dialect_, .rows = 25});
            const auto backend = openRelational(create(database, fmt::format("r{}", seed)));
            const std::string fault = faultOnRandomRequests(*backend, database, seed, 150, surplus);
            QVERIFY2(fault.empty(), fault.c_str());
        }
        qInfo("%ld of %ld unwanted rows were sent", surplus.given, surplus.unwanted);
        QVERIFY(surplus.given < surplus.unwanted / 8);
    }

    void anyChoiceOfTablesGivesSqlsAnswers() {
        double sent = 0;
        for (int seed = 0; seed < databaseCount(12); ++seed) {
            Database database = randomDatabase(seed + 100, {.dialect = dialect_});
            const std::string url = create(database, fmt::format("h{}", seed));
            Dice dice(seed);
            for (Table& table : database.schema.tables)
                table.rows = dice.pick(std::array{10.0, 1e4, 1e6, 1e7});
            const Project project{.schema = database.schema};
            Design design = randomDesign(project.schema, seed);
            for (int draw = 0; design.relational.empty(); ++draw)
                addRandomOutside(design, project.schema, seed * 100 + draw);
            const Analysis analysis = analyse(prepareScenario(project), design);
            SampleStore store(std::make_shared<const Sample>(project.schema, database.rows), 3);
            store.outside().useRelational(openRelational(url));
            store.loadAll(analysis);
            EngineBackend backend = store.backend();
            for (int i = 0; i < 60; ++i) {
                const RandomStatement read = randomRead(database, seed * 100 + i, i % 3);
                const Plan plan = planStatement(analysis, prepareStatement(analysis.schema(), read.sql));
                const Row parameters = read.parametersFor(*plan.statement);
                const auto text = [&](const std::vector<Row>& rows) {
                    return answerText(rows, plan.statement->results, read.ordered);
                };
                Outcome outcome;
                const std::string failure = failureOf([&] { outcome = execute(analysis, plan, parameters, backend); });
                QVERIFY2(failure == "no error" &&
                             text(outcome.rows) == text(answerOn(database, *plan.statement, parameters)),
                         fmt::format("Seed {}, {}: {}", seed, failure, read.plainSql).c_str());
                sent += outcome.cost.sqlStatements;
            }
            for (int i = 0; i < 10; ++i) {
                const RandomStatement write = randomWrite(database, seed * 100 + i);
                const Plan plan = planStatement(analysis, prepareStatement(analysis.schema(), write.sql));
                if (plan.write && writesSql(*plan.write))
                    QVERIFY(failureOf([&] {
                                execute(analysis, plan, write.parametersFor(*plan.statement), backend);
                            }).find("only reads") != std::string::npos);
            }
            for (int htable = 0; htable < std::ssize(analysis.layout.htables); ++htable)
                QVERIFY(!compareCells(analysis.layout, htable, store.sample(), backend, {}));
        }
        qInfo("%.0f statements were sent", sent);
        QVERIFY(sent > 200);
    }

    void nothingCanBeWritten() {
        QVERIFY(failureOf([&] { openRelational(url_)->drawIds(many_, 0, 0, 1); }).find("only reads") !=
                std::string::npos);
        const live::Connection connection(url_);
        connection.endSnapshot();
        QVERIFY_THROWS_EXCEPTION(InputError, connection.rows("DELETE FROM one"));
        QCOMPARE(run("SELECT count(*) FROM one"), "50000");
    }

    void whatIsMissingIsNamed() {
        run("CREATE TABLE brief (id INT PRIMARY KEY, note TEXT)");
        const Schema schema = importText("CREATE TABLE brief (id INT PRIMARY KEY, note TEXT)", {}).schema;
        const auto backend = openRelational(url_);
        const auto check = [&](RelationalBackend& database) {
            return failureOf([&] { checkTables(database, schema, {0}); });
        };
        QCOMPARE(check(*backend), "no error");
        run("ALTER TABLE brief DROP COLUMN note");
        QVERIFY(check(*backend).find("t.note") != std::string::npos);
        QCOMPARE(check(*openRelational(url_)), "127.0.0.1/rowsmith: its table brief has no column note");
        run("DROP TABLE brief");
        QVERIFY(check(*openRelational(url_)).starts_with("127.0.0.1/rowsmith: it has no table brief"));
        QUrl wrong(QString::fromStdString(url_));
        wrong.setPassword("hunter2");
        const std::string refusal = failureOf([&] { openRelational(wrong.toString().toStdString()); });
        QVERIFY2(refusal.starts_with("127.0.0.1/rowsmith: ") && refusal.find("hunter2") == std::string::npos,
                 refusal.c_str());
    }

    void aStatementThatWaitsCanBeCancelled() {
        const auto backend = openRelational(url_);
        QProcess holder;
        startClient(holder, mySql_ ? "LOCK TABLES one WRITE; SELECT 1" : "BEGIN; LOCK one; SELECT 1");
        QVERIFY(holder.waitForReadyRead());
        const char* waiting = mySql_ ? "state LIKE 'Waiting for table%'" : "wait_event_type = 'Lock'";
        std::stop_source stop;
        const std::jthread user([&](const std::stop_token& over) {
            while (!over.stop_requested() && ourSessions(waiting) == "0") {
            }
            stop.request_stop();
        });
        Cost cost;
        QVERIFY_THROWS_EXCEPTION(Cancelled, backend->select(many_, all("one"))->read(0, {}, cost, {stop.get_token()}));
        QTRY_COMPARE(ourSessions(waiting), "0");
        holder.closeWriteChannel();
        holder.waitForFinished();
        QCOMPARE(std::ssize(readAll(*backend, many_, all("one"), cost)), manyRows);
    }

    void anIdleSessionThatWasDroppedIsOpenedAgain() {
        const auto backend = openRelational(url_);
        run(mySql_
                ? run("SELECT concat('KILL ', max(id)) FROM information_schema.processlist WHERE id <> connection_id()")
                : "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = 'rowsmith'");
        Cost cost;
        QCOMPARE(std::ssize(readAll(*backend, many_, all("one"), cost)), manyRows);
    }

    void aServerThatDiesMidwayGivesAnErrorAndNoShortAnswer() {
        const auto backend = openRelational(url_);
        const auto cursor = backend->select(many_, all("one"));
        Cost cost;
        const auto read = [&](int64_t rows) {
            return failureOf([&] { cursor->read(rows, [](const Row&) {}, cost, {}); });
        };
        QCOMPARE(read(10), "no error");
        const pid_t server = qEnvironmentVariableIntValue("ROWSMITH_TEST_SERVER_PID");
        QVERIFY(server > 1);
        // PostgreSQL's other processes outlive a SIGKILL.
        kill(server, mySql_ ? SIGKILL : SIGQUIT);
        QTRY_VERIFY_WITH_TIMEOUT(kill(server, 0) != 0, 20'000);
        const std::string password = QUrl(QString::fromStdString(url_)).password().toStdString();
        for (const std::string& message :
             {read(0), read(0), failureOf([&] { readAll(*backend, many_, all("bag"), cost); })}) {
            qInfo("%s", message.c_str());
            QVERIFY(message.starts_with("127.0.0.1/rowsmith: ") && message.find(password) == std::string::npos);
        }
    }
};

QTEST_GUILESS_MAIN(RelationalServerTest)
#include "relational_server_test.moc"
