#include "tests/import/import_support.h"

#include <QStringEncoder>
#include <QTest>
#include <zlib.h>

using namespace rowsmith;

namespace {

Schema read(const std::string& text) {
    return importText(text, {}).schema;
}

QString objectsOf(const Schema& schema) {
    QStringList objects;
    for (const SourceObject& object : schema.objects)
        objects << QString::fromStdString(object.kind + " " + object.name +
                                          (object.table.empty() ? "" : " on " + object.table));
    return objects.join(", ");
}

const std::string postgres = testScript("postgresql");
const std::string mysql = testScript("mysql");
const std::string sqlServer = testScript("sqlserver");
const std::string oracle = testScript("oracle");
const std::string sqlite = testScript("sqlite");

} // namespace

class SqlScriptTest : public QObject {
    Q_OBJECT

private slots:
    void readsPostgreSql() {
        const Schema schema = read(postgres);
        QCOMPARE(schema.dialect, Dialect::PostgreSql);
        QCOMPARE(notesOf(schema), "");
        QCOMPARE(
            outline(schema),
            "public.users(id integer!+, key text!, m text, tags text) key(id) special()\n"
            "sales.users(id bigint!+) key(id)\n"
            "admins(id integer!+, key text!, m text, tags text, level integer)\n"
            "pay(user_id integer, total decimal(9,2)!, at timestamp) special(user_id) (user_id)>public.users(id)?");
        QCOMPARE(objectsOf(schema),
                 "type mood, domain price, function touch, trigger t on users, partition pay_1 on pay");
        QCOMPARE(schema.tables[0].columns[1].comment, "It's a key");
        QCOMPARE(schema.tables[0].columns[1].defaultSql, "'a;b'::text");
        QCOMPARE(schema.tables[0].columns[2].type.labels, (std::vector<std::string>{"sad", "ok"}));
        QCOMPARE(schema.tables[3].partitioning, "PARTITION BY RANGE (at)");
        QCOMPARE(schema.tables[3].foreignKeys[0].onDelete, ReferentialAction::Cascade);
    }

    void readsMySql() {
        const Schema schema = read(mysql);
        QCOMPARE(schema.dialect, Dialect::MySql);
        QCOMPARE(notesOf(schema), "");
        QCOMPARE(outline(schema),
                 "a(id bigint!+, name text(20), note text, at timestamp) key(id) unique(name) special()\n"
                 "b(id bigint!, a_id bigint!) key(id) index(a_id) (a_id)>a(id)");
        QCOMPARE(objectsOf(schema), "procedure p");
        QCOMPARE(schema.tables[0].columns[1].collation.letterCase, Collation::Case::Sensitive);
        QCOMPARE(schema.tables[0].columns[2].collation.name, "latin1_swedish_ci");
    }

    void readsSqlServer() {
        const Schema schema = read(sqlServer);
        QCOMPARE(schema.dialect, Dialect::SqlServer);
        QCOMPARE(notesOf(schema), "");
        QCOMPARE(outline(schema),
                 "Orders(Id integer!+, Phone text(25)!) key(Id)\n"
                 "Order Lines(OrderId integer, Price decimal(19,4), Total decimal) (OrderId)>Orders(Id)?");
        QCOMPARE(schema.tables[0].comment, "All orders");
        QCOMPARE(schema.tables[1].columns[1].defaultSql, "((0))");
    }

    void readsOracle() {
        const Schema schema = read(oracle);
        QCOMPARE(schema.dialect, Dialect::Oracle);
        QCOMPARE(notesOf(schema), "");
        QCOMPARE(outline(schema), "dept(no smallint!, name text(30)) key(no) unique(name)\n"
                                  "emp(no bigint!, dept smallint, hired timestamp) (dept)>dept(no)?");
        QCOMPARE(objectsOf(schema), "trigger t on emp");
    }

    void anOracleTriggerMayNumberAColumn() {
        const Schema schema = read("CREATE TABLE a (x NUMBER(5), y NUMBER(5), z NUMBER(5), t VARCHAR2(9));\n"
                                   "CREATE TRIGGER t BEFORE INSERT ON a FOR EACH ROW BEGIN\n"
                                   "  :NEW.X := shop.s.NEXTVAL; :new.z := 1; :new.t := s.nextval;\n"
                                   "  SELECT s.nextval INTO :new.y FROM dual;\nEND;\n/\n");
        QCOMPARE(outline(schema), "a(x integer+, y integer+, z integer, t text(9))");
    }

    void readsSqlite() {
        const Schema schema = read(sqlite);
        QCOMPARE(schema.dialect, Dialect::Sqlite);
        QCOMPARE(notesOf(schema), "");
        QCOMPARE(outline(schema),
                 "a(id bigint!+, x text, y z bigint) key(id) unique(y z)\nb(k text!, a text) key(k) (a)>a(id)");
        QCOMPARE(objectsOf(schema), "trigger t on a, virtual table words");
    }

    void takesNoColumnsNameForASignOfADialect() {
        const Schema schema = read(
            "CREATE TABLE t (\nserial integer, number int, identity varchar(9), key varchar(9), data blob, go int\n)");
        QCOMPARE(schema.dialect, Dialect::Generic);
        QCOMPARE(outline(schema),
                 "t(serial integer, number integer, identity text(9), key text(9), data binary, go integer)");
    }

    void followsMigrations() {
        const Schema schema =
            read("CREATE TABLE a (id int PRIMARY KEY, old int UNIQUE, n text); CREATE TABLE gone (x int);"
                 "CREATE TABLE b (a int REFERENCES a (id), c int REFERENCES a);"
                 "ALTER TABLE a RENAME TO z; ALTER TABLE z RENAME COLUMN id TO k; ALTER TABLE z DROP old;"
                 "ALTER TABLE z ALTER n TYPE varchar(5), ALTER n SET NOT NULL; DROP TABLE gone CASCADE;"
                 "ALTER TABLE b DROP CONSTRAINT b_c_fkey;");
        QCOMPARE(notesOf(schema), "");
        QCOMPARE(outline(schema), "z(k integer!, n text(5)!) key(k)\nb(a integer, c integer) (a)>z(k)");
    }

    void laterChangesReachHeirsAndEnumsButNoOtherSchema() {
        const Schema schema =
            read("CREATE TYPE e AS ENUM ('a', 'c'); CREATE TABLE p (x e); CREATE TABLE s.q () INHERITS (p);"
                 "ALTER TABLE p ADD y int; ALTER TYPE e ADD VALUE 'b' AFTER 'a'; DROP TABLE IF EXISTS q;");
        QCOMPARE(outline(schema), "p(x text, y integer)\nq(x text, y integer)");
        QCOMPARE(schema.tables[1].columns[0].type.labels, (std::vector<std::string>{"a", "b", "c"}));
    }

    void notesWhatItCannotReadAndGoesOn() {
        const Schema schema = read("CREATE TABLE a (x int y int, z wibble)\n"
                                   "CREATE TABLE b (x int REFERENCES nowhere, FOREIGN KEY x);\n"
                                   "FROB 'secret';\n"
                                   "CREATE TABLE broken (x int,\n"
                                   "CREATE TABLE c (x int); CREATE TABLE d AS SELECT 1;\n"
                                   "SELECT 'open;\n"
                                   "CREATE TABLE e (x int);");
        QCOMPARE(outline(schema), "a(x integer, z text)\nb(x integer)\nc(x integer)\ne(x integer)");
        std::vector<int> lines(schema.skipped.size());
        std::ranges::transform(schema.skipped, lines.begin(), &Skipped::line);
        QCOMPARE(lines, (std::vector{1, 1, 2, 2, 3, 4, 5, 6}));
        QVERIFY(!notesOf(schema).contains("secret"));
    }

    void readsTheSameHoweverItWasSaved() {
        const Scratch scratch;
        for (const std::string& text : {postgres, mysql, sqlServer, oracle, sqlite}) {
            const Schema clean = read(text);
            const QString windows = QString::fromStdString(text).replace("\n", "\r\n");
            const QByteArray wide = QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(windows);
            QVERIFY(scratch.import(wide.toStdString()) == clean);
            QVERIFY(scratch.import("\xEF\xBB\xBF" + windows.toStdString()) == clean);
            gzFile packed = gzopen(scratch.path("a.sql.gz").c_str(), "wb");
            gzputs(packed, text.c_str());
            gzclose(packed);
            QVERIFY(importFile(scratch.path("a.sql.gz"), {}).schema == clean);
        }
    }

    void readsTheSameWhereverTheWindowEnds() {
        constexpr size_t window = 1 << 20;
        const Scratch scratch;
        for (const std::string& text : {postgres, mysql, sqlServer, oracle, sqlite}) {
            const Schema clean = read(text);
            for (size_t cut = 0; cut < text.size(); cut += 53) {
                const Schema padded = scratch.import(std::string(window - cut, ' ') + text, clean.dialect);
                QVERIFY2(padded == clean, qPrintable(outline(padded) + notesOf(padded)));
            }
        }
    }

    void saysWhyAFileCannotBeRead() {
        const Scratch scratch;
        VERIFY_CONTAINS(errorOf([&] { scratch.import(""); }), "holds no table");
        VERIFY_CONTAINS(errorOf([&] { scratch.import("PGDMP\x01"); }), "pg_restore");
        VERIFY_CONTAINS(errorOf([&] { scratch.import("\x1F\x8B\x08\x01 cut short"); }), "gzip");
        VERIFY_CONTAINS(errorOf([&] { importFile(scratch.path("none.sql"), {}); }), "No such file");
        VERIFY_CONTAINS(errorOf([&] { importFile(scratch.path(""), {}); }), "directory");
    }
};

QTEST_APPLESS_MAIN(SqlScriptTest)
#include "sql_script_test.moc"
