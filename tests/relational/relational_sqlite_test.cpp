#include "engine/outside/constraint_violation.h"
#include "engine/outside/open_relational.h"
#include "engine/sample/sample.h"
#include "model/file/files.h"
#include "model/import/import.h"
#include "model/import/text.h"
#include "model/sqlite.h"
#include "tests/relational/requests.h"

#include <QTemporaryDir>
#include <QTest>
#include <fmt/core.h>

using namespace rowsmith;
using namespace rowsmith::testing;

namespace {

constexpr std::array dialects{Dialect::Sqlite, Dialect::PostgreSql, Dialect::MySql};

std::unique_ptr<EmbeddedRelational> embedded(const Database& database) {
    auto backend = makeEmbeddedRelational();
    const Sample sample(database.schema, database.rows);
    for (int table = 0; table < std::ssize(database.rows); ++table)
        backend->load(database.schema, table, sample, {});
    return backend;
}

Database people(int64_t count) {
    Database database{importText("CREATE TABLE person (id INT PRIMARY KEY, name VARCHAR(20) UNIQUE, pay DECIMAL(8,2), "
                                 "team INT, age INT, KEY (pay), KEY (team, name)) ENGINE=InnoDB;",
                                 {})
                          .schema,
                      {{}}};
    for (int64_t i = 0; i < count; ++i)
        database.rows[0].push_back({i, fmt::format("Zoë{}", i), fmt::format("{}.50", i), i % 7, i});
    return database;
}

} // namespace

class RelationalSqliteTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;

    std::string fileWith(const std::string& name, const std::string& script) const {
        const std::string file = folder_.filePath(QString::fromStdString(name)).toStdString();
        sqlite::Database(file, sqlite::Database::Mode::Write).execute("PRAGMA synchronous = OFF;" + script);
        return file;
    }

private slots:
    void theEmbeddedDatabaseGivesJustTheWantedRows() {
        Surplus surplus;
        for (int seed = 0; seed < databaseCount(30); ++seed) {
            const Database database = randomDatabase(seed, {.dialect = dialects.at(seed % 3), .rows = 25});
            const std::string fault = faultOnRandomRequests(*embedded(database), database, seed, 100, surplus);
            QVERIFY2(fault.empty(), fault.c_str());
        }
        QVERIFY(surplus.unwanted > 1000);
        QCOMPARE(surplus.given, 0);
    }

    void aFileMissesNoRow() {
        Surplus surplus;
        for (int seed = 0; seed < databaseCount(30); ++seed) {
            const Database database = randomDatabase(seed, {.dialect = dialects.at(seed % 3), .rows = 25});
            std::string file = folder_.filePath(QString::number(seed)).toStdString();
            if (database.schema.dialect == Dialect::Sqlite)
                file = fileWith(std::to_string(seed), scriptOf(database));
            else
                exportSample(Sample(database.schema, database.rows), file, {});
            const std::string fault = faultOnRandomRequests(*openRelational(file), database, seed, 100, surplus);
            QVERIFY2(fault.empty(), fault.c_str());
        }
        QVERIFY(surplus.given < surplus.unwanted / 4);
    }

    void indexesServeFiltersAndKeys() {
        const Database database = people(30'000);
        const auto backend = embedded(database);
        const auto work = [&](const std::function<void(TableRequest&)>& narrow) {
            TableRequest request = wholeTable(database.schema, 0);
            narrow(request);
            Cost cost;
            const size_t rows = readAll(*backend, database.schema, request, cost).size();
            return fmt::format("{} rows, {} statements, {} scanned", rows, cost.sqlStatements, cost.sqlRowsScanned);
        };
        const auto where = [&](const ValueTest& test) {
            return work([&](TableRequest& request) { request.condition.all = {test}; });
        };
        const auto keyed = [&](const std::vector<int>& columns) {
            return work([&](TableRequest& request) {
                request.keyColumns = columns;
                for (const Row& row : std::span(database.rows[0]).first(25'000))
                    request.keys.push_back(project(row, columns));
            });
        };
        QCOMPARE(where({1, Comparison::Equal, {"ZOE77 "}}), "1 rows, 1 statements, 0 scanned");
        QCOMPARE(where({1, Comparison::StartsWith, {"ZOE777"}}), "11 rows, 1 statements, 0 scanned");
        QCOMPARE(where({2, Comparison::Less, {"10.00"}}), "10 rows, 1 statements, 0 scanned");
        QCOMPARE(keyed({0}), "25000 rows, 3 statements, 0 scanned");
        QVERIFY(keyed({1, 3}).starts_with("25000 rows, 5 statements"));
        QCOMPARE(keyed({4}), "25000 rows, 1 statements, 29999 scanned");
    }

    void keysHoldAfterAWriteOrNothingChanges() {
        const Database database = people(3);
        const Schema& schema = database.schema;
        const auto backend = embedded(database);
        const auto names = [&] {
            TableRequest request = wholeTable(schema, 0);
            request.order = {{}};
            Cost cost;
            std::string text;
            for (const Row& row : readAll(*backend, schema, request, cost))
                text += displayText(row[0]) + displayText(row[1]) + ' ';
            return text;
        };
        const auto person = [](int64_t id, Value name = {}) { return Row{id, std::move(name), {}, {}, {}}; };
        backend->apply(schema, std::vector<TableChange>{{0, person(0), person(1), {0}},
                                                        {0, person(1), person(0), {0}},
                                                        {0, person(2)},
                                                        {0, {}, person(5, "b")}});
        QCOMPARE(names(), "0Zoë1 1Zoë0 5b ");
        const std::vector<TableChange> clash{{0, person(0)}, {0, {}, person(6, "B")}};
        QVERIFY_THROWS_EXCEPTION(ConstraintViolation, backend->apply(schema, clash));
        QCOMPARE(failureOf([&] { backend->apply(schema, clash); }), "person has a row with this name already.");
        QCOMPARE(names(), "0Zoë1 1Zoë0 5b ");
        backend->setSequence(0, 0, 9);
        QCOMPARE(backend->drawIds(schema, 0, 0, 3), 10);
        QCOMPARE(backend->drawIds(schema, 0, 0, 1), 13);
    }

    void aFileIsFoundBySourceNamesAndNeverWritten() {
        const std::string script = R"(CREATE TABLE "a ""b" (id INT PRIMARY KEY, "x?" TEXT, y TEXT);)";
        const std::string file = fileWith("named", script + R"(INSERT INTO "a ""b" VALUES (1, 'x', 'y'))");
        const std::string bytes = readFileBytes(file);
        Schema schema = importText(script, {}).schema;
        Table& table = schema.tables[0];
        table.importedAs = std::exchange(table.name, "renamed");
        table.columns[1].importedAs = std::exchange(table.columns[1].name, "y");
        table.columns[2].importedAs = std::exchange(table.columns[2].name, "x?");
        const auto backend = openRelational(file);
        Cost cost;
        QVERIFY((readAll(*backend, schema, wholeTable(schema, 0), cost) == std::vector<Row>{{1L, "x", "y"}}));
        QVERIFY(failureOf([&] { backend->apply(schema, {}); }).starts_with(file + ": Rowsmith only reads"));
        QCOMPARE(readFileBytes(file), bytes);
        // Its owner can go on writing to it.
        fileWith("named", R"(UPDATE "a ""b" SET id = 'one')");
        QVERIFY(failureOf([&] {
                    readAll(*backend, schema, wholeTable(schema, 0), cost);
                }).starts_with(file + ": a value of renamed.id does not fit"));
        table.columns.push_back({"z"});
        QCOMPARE(failureOf([&] { checkTables(*backend, schema, {0}); }), file + ": its table a \"b has no column z");
        table.importedAs = "gone";
        QVERIFY(failureOf([&] { checkTables(*backend, schema, {0}); }).starts_with(file + ": it has no table gone"));
    }

    void aWrongAddressIsRefusedWithoutItsPassword() {
        const std::string junk = folder_.filePath("junk").toStdString();
        writeFile(junk, std::string(2000, 'x'));
        QCOMPARE(failureOf([&] { openRelational(junk); }), junk + ": file is not a database");
        QVERIFY(failureOf([&] { openRelational(junk + "2"); }).starts_with(junk + "2: there is no such SQLite file"));
        QVERIFY(!std::filesystem::exists(junk + "2"));
        for (const char* address : {"me:secret@host/db", "host=h password=secret", "oracle://me:secret@host/db"}) {
            const std::string message = failureOf([&] { openRelational(address); });
            QVERIFY2(message.starts_with("The database's address") && message.find("secret") == std::string::npos,
                     message.c_str());
        }
    }
};

QTEST_GUILESS_MAIN(RelationalSqliteTest)
#include "relational_sqlite_test.moc"
