#include "tests/import/import_support.h"

#include <QProcess>
#include <QTest>
#include <QUrl>

using namespace rowsmith;

namespace {

constexpr const char* oddName = "Odd \"name";

std::string outputOf(const QString& program, const QStringList& arguments, const std::string& input = {}) {
    QProcess process;
    process.start(program, arguments);
    process.write(input.c_str());
    process.closeWriteChannel();
    if (!process.waitForFinished(120'000) || process.exitCode() != 0)
        qFatal("%s", process.readAllStandardError().constData());
    return process.readAllStandardOutput().toStdString();
}

} // namespace

class LiveImportTest : public QObject {
    Q_OBJECT

    std::string url_ = qEnvironmentVariable("ROWSMITH_TEST_DATABASE").toStdString();
    bool postgres_ = url_.starts_with("postgresql");

    Schema import(const Scratch& scratch, std::optional<int64_t> rows) const {
        ImportOptions options = scratch.options();
        options.liveRows = rows;
        return importFile(url_, options).schema;
    }

private slots:
    void initTestCase() {
        if (postgres_)
            outputOf("psql", {"-X", "-v", "ON_ERROR_STOP=1"}, testScript("live_postgresql"));
        else if (!url_.empty())
            outputOf("mariadb", {"--default-character-set=utf8mb4", "rowsmith"}, testScript("live_mariadb"));
    }

    void init() {
        if (url_.empty() && QByteArray(QTest::currentTestFunction()) != "refusesABadAddressWithoutShowingIt")
            QSKIP("This needs a server: see tests/servers/with-server");
    }

    void refusesABadAddressWithoutShowingIt() {
        // Each is refused before any connection is tried.
        for (const char* url : {"oracle://u:hunter2@127.0.0.1/d", "mysql://u:hunter2@127.0.0.1",
                                "mysql://127.0.0.1:1/hunter2@127.0.0.1/d", "postgresql://u:hunter2#@127.0.0.1/d",
                                "postgresql://127.0.0.1:1/d?passwd=hunter2"}) {
            const QString error = errorOf([&] { importFile(url, {}); });
            QVERIFY2(error.startsWith("The database's address") && !error.contains("hunter2"), qPrintable(error));
        }
    }

    void keepsAWrongPasswordOutOfTheMessage() {
        QUrl wrong(QString::fromStdString(url_));
        wrong.setPassword("hunter2");
        const QString error = errorOf([&] { importDatabase(wrong.toString().toStdString(), {}); });
        QVERIFY2(error.contains("password") && !error.contains("hunter2"), qPrintable(error));
    }

    void readsValuesExactly() {
        const Scratch scratch;
        const Schema schema = import(scratch, 1000);
        QCOMPARE(notesOf(schema), "");
        QCOMPARE(scratch.rows(schema, oddName),
                 postgres_
                     ? "1|a\\b\t'é😀|x  |0x00ff|-1234.50|12345678901234567890.0123456789|0.1|2024-01-31 "
                       "07:00:00.25|1|it's ok|{1,2}|{\"a\": 1}|"
                       "00000000-0000-0000-0000-0000000000ab\n2||NULL|0x|NULL|NULL|NULL|NULL|0|NULL|NULL|NULL|NULL"
                     : "1|a\\b\t'é😀|é|0x00ff|12345678901234567890.0123456789|0.1|2024-01-31 07:00:00.25|1|it's "
                       "ok|257|18446744073709551615\n"
                       "2||NULL|0x|NULL|NULL|NULL|0|NULL|NULL|NULL");
        QVERIFY(std::ranges::count(schema.objects, "v", &SourceObject::name) == 1);
    }

    void samplesWithForeignKeysWholeAndKeepsTheTrueSizes() {
        const Scratch scratch;
        const Schema schema = import(scratch, 2000);
        const Table& orders = tableNamed(schema, "orders");
        const qsizetype drawn = scratch.rows(schema, "orders").count('\n') + 1;
        QVERIFY2(drawn > 1000 && drawn < 4000 && drawn % 8 == 0, qPrintable(QString::number(drawn)));
        QCOMPARE(notesOf(schema), "");
        QVERIFY(orders.foreignKeys.size() == 2 && orders.foreignKeys[0].enforced && orders.foreignKeys[1].enforced);
        QCOMPARE(orders.rows, 24000);
        QCOMPARE(tableNamed(schema, "customers").rows, 3000);
    }

    void takesTheCatalogsStatisticsWithoutRows() {
        const Scratch scratch;
        const Schema schema = import(scratch, 0);
        QVERIFY(!std::filesystem::exists(scratch.path("rows.sqlite")));
        const double lands = tableNamed(schema, "customers").columns[3].facts.distinct.value_or(0);
        QVERIFY2(lands >= 25 && lands <= 110, qPrintable(QString::number(lands)));
    }

    void givesItsRowsToAnotherSchemaByName() {
        const Scratch scratch;
        ImportOptions options = scratch.options();
        options.data = url_;
        const Schema schema =
            importText("CREATE TABLE Customers (land int, id int PRIMARY KEY, added text)", options).schema;
        QCOMPARE(schema.tables[0].rows, 3000);
        VERIFY_CONTAINS(scratch.rows(schema, "customers").split('\n').filter("|77|").join(""), "27|77|NULL");
    }

    void allRowsAgreeWithTheServersOwnDump() {
        const Scratch live;
        const Schema schema = import(live, std::nullopt);
        const auto sorted = [](const QString& lines) {
            QStringList list = lines.split('\n');
            list.sort();
            return list;
        };
        for (const QStringList& arguments :
             postgres_
                 ? QList<QStringList>{{"--clean"}, {"--column-inserts"}}
                 : QList<QStringList>{{"rowsmith"}, {"--hex-blob", "--complete-insert", "--databases", "rowsmith"}}) {
            const Scratch dumped;
            const Schema other = dumped.import(outputOf(postgres_ ? "pg_dump" : "mariadb-dump", arguments));
            QCOMPARE(other.dialect, schema.dialect);
            QCOMPARE(notesOf(other), "");
            QCOMPARE(sorted(outline(other)), sorted(outline(schema)));
            for (const Table& table : schema.tables)
                QCOMPARE(sorted(dumped.rows(other, table.name)), sorted(live.rows(schema, table.name)));
        }
    }
};

QTEST_GUILESS_MAIN(LiveImportTest)
#include "live_import_test.moc"
