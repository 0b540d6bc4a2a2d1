// What a newcomer gets wrong must cost nothing, and be explained.

#include "model/import/text.h"
#include "model/sqlite.h"
#include "tests/cli/shell.h"
#include "tests/file/expect.h"

#include <QJsonArray>
#include <QTest>

using namespace rowsmith;

namespace {

const std::string wards =
    "CREATE TABLE ward (code TEXT PRIMARY KEY COLLATE NOCASE, name TEXT);"
    "CREATE TABLE nurse (id INTEGER PRIMARY KEY, name TEXT, ward TEXT NOT NULL REFERENCES ward (code) ON DELETE "
    "CASCADE);"
    "INSERT INTO ward VALUES ('er', 'Emergency'); INSERT INTO nurse VALUES (1, 'Ann', 'er'), (2, 'Bob', 'ER');";

CommandResult importWards(const Shell& shell, const std::string& queries) {
    sqlite::Database("wards.db", sqlite::Database::Mode::Write).execute(wards);
    shell.write("q.sql", queries);
    return shell.run({"import", "wards.db", "--queries", "q.sql", "-o", "p"});
}

} // namespace

class SlipsTest : public QObject {
    Q_OBJECT

private slots:
    void aKeyBetweenTwoCollationsLosesNoRow() {
        const Shell shell;
        importWards(shell, "SELECT n.name FROM ward w JOIN nurse n ON w.code = n.ward WHERE w.code = :c;");
        for (const char* strategy : {"single", "merge", "advised"}) {
            QCOMPARE(shell.run({"design", "p", "--strategy", strategy}).status, 0);
            QCOMPARE(shell.run({"verify", "p"}).status, 0);
        }
        const CommandResult merged = shell.run({"patterns", "p", "ward", "nurse", "--apply", "one-family"});
        VERIFY_CONTAINS(merged.out + merged.err, "nurse.ward and ward.code differ");
        VERIFY_CONTAINS(shell.run({"run", "p", "--sql", "DELETE FROM ward WHERE code = 'er'"}).out, "It cascades, but");
        shell.write("d.json", R"({"htables": [{"name": "w", "root": "ward", "families": [{"name": "d", "members": [
            {"table": "ward"}, {"table": "nurse", "as": "nested"}]}]}]})");
        VERIFY_CONTAINS(shell.run({"design", "p", "--from", "d.json"}).err, "cannot be followed");
    }

    void anExportReplacesASampleButNoDatabase() {
        const Shell shell;
        importWards(shell, "SELECT 1;");
        const std::string before = readFileBytes("wards.db");
        for (const char* format : {"sample", "json"})
            VERIFY_CONTAINS(shell.run({"export", "p", "--format", format, "-o", "wards.db"}).err, "is a database");
        QVERIFY(readFileBytes("wards.db") == before);
        for (int turn = 0; turn < 2; ++turn)
            QCOMPARE(shell.run({"export", "p", "--format", "sample", "-o", "sample.db"}).status, 0);
    }

    void aDeleteLeavesTheOtherWritesTheirRows() {
        const Shell shell;
        importWards(shell, "-- name: leave\nDELETE FROM nurse WHERE id = :id;\n"
                           "-- name: marry\nUPDATE nurse SET name = :name WHERE id = :id;\n"
                           "-- name: nobody\nSELECT id FROM nurse WHERE name = 'Cy';");
        const CommandResult verified = shell.run({"verify", "p"});
        QCOMPARE(verified.status, 0);
        VERIFY_CONTAINS(verified.out, "shows little for nobody, which");
    }

    void slipsAreNamedAtOnce() {
        const Shell shell;
        const CommandResult imported = importWards(shell, "-- name: typo\nSELECT * FROM nurses;");
        QCOMPARE(imported.status, 0);
        VERIFY_CONTAINS(imported.err, "typo is kept, but cannot run");
        VERIFY_CONTAINS(shell.run({"check", "wards.db"}).err, "Import it");
        VERIFY_CONTAINS(shell.run({"check", "q.sql"}).err, "Import it");
        QCOMPARE(shell.run({"run", "p", "--sql", "SELECT * FROM nurse WHERE id = :id", "--param", "id=abc"}).status, 2);
    }
};

QTEST_GUILESS_MAIN(SlipsTest)
#include "slips_test.moc"
