#include "model/row_file.h"
#include "model/sqlite.h"
#include "tests/import/import_support.h"

#include <QTest>
#include <fmt/core.h>

#include <random>

using namespace rowsmith;

class SourceRowsTest : public QObject {
    Q_OBJECT

    static Schema withCsv(const Scratch& scratch, std::string_view csv,
                          const std::function<void(ImportOptions&)>& choose = {}) {
        ImportOptions options = scratch.options();
        options.data = scratch.write("data/Order Lines_20240131.csv", csv).parent_path();
        if (choose)
            choose(options);
        return importText("CREATE TABLE order_lines (id int PRIMARY KEY, note text, price numeric(9,2), day date)",
                          options)
            .schema;
    }

private slots:
    void readsCopy() {
        const Scratch scratch;
        const Schema schema =
            scratch.import("CREATE TABLE t (id int PRIMARY KEY, s text, b bytea, m money, at timestamptz, ok bool) "
                           "PARTITION BY HASH (id);\n"
                           "CREATE TABLE t1 PARTITION OF t DEFAULT;\n"
                           "COPY t1 (id, s, b, m, at, ok) FROM stdin;\n"
                           "1\tit's\\t;\t\\\\x00ff\t-$1,000.50\t2024-01-31 09:00:00+02\tt\n"
                           "2\t\t\\N\t\\N\t\\N\tf\n\\.\n"
                           "COPY t (id, s) FROM stdin WITH (FORMAT csv, HEADER);\nid,s\n3,\"a,\nb\"\n4,\n\\.\n");
        QCOMPARE(notesOf(schema), "");
        QCOMPARE(scratch.rows(schema, "t"), "1|it's\t;|0x00ff|-1000.50|2024-01-31 07:00:00|1\n2||NULL|NULL|NULL|0\n"
                                            "3|a,\nb|NULL|NULL|NULL|NULL\n4|NULL|NULL|NULL|NULL|NULL");
        QCOMPARE(schema.tables[0].rows, 4);
    }

    void readsMySqlValues() {
        const Scratch scratch;
        const Schema schema = scratch.import(
            "SET NAMES latin1; CREATE TABLE t (id int AUTO_INCREMENT PRIMARY KEY, s text, b blob, f bit(9),"
            " e enum('no','Yes') DEFAULT 'no') AUTO_INCREMENT=7;\n"
            "INSERT INTO t VALUES (NULL,'caf\xE9\\n',_binary '\xFF\\0',b'101','yes'),(20,0x41,'','\x01\\0',2)"
            " ON DUPLICATE KEY UPDATE s = VALUES(s); INSERT t (s) VALUE (\"x\");");
        QCOMPARE(notesOf(schema), "");
        QCOMPARE(scratch.rows(schema, "t"), "7|café\n|0xff00|5|Yes\n20|A|0x|256|Yes\n21|x|NULL|NULL|no");
    }

    void readsSqlServerAndOracleValues() {
        const Scratch scratch;
        Schema schema = scratch.import(
            "CREATE TABLE t (id int IDENTITY(10,5) PRIMARY KEY, s nvarchar(9), at datetime)\nGO\n"
            "INSERT t VALUES (N'a' + CHAR(66), '7/4/1996 2:05PM')\nSET DATEFORMAT dmy\n"
            "INSERT t VALUES ('', '7/4/96') INSERT t (at) VALUES (CAST(N'2020-01-02T03:04:05.500' AS DateTime))");
        QCOMPARE(scratch.rows(schema, "t"),
                 "10|aB|1996-07-04 14:05:00\n15||1996-04-07 00:00:00\n20|NULL|2020-01-02 03:04:05.5");
        schema =
            scratch.import("CREATE TABLE t (id NUMBER(4) PRIMARY KEY, s VARCHAR2(9), at DATE);\n"
                           "INSERT INTO t VALUES (seq.NEXTVAL, 'a'||chr(38)||'', to_date('17-JUN-03','DD-MON-RR'));\n"
                           "INSERT ALL INTO t VALUES (2, '', TO_TIMESTAMP('01.02.03 04.05.06,000000000 PM','DD.MM.RR "
                           "HH.MI.SSXFF AM'))\n"
                           "INTO t VALUES (-3, NULL, DATE '2001-02-03') SELECT * FROM dual;");
        QCOMPARE(scratch.rows(schema, "t"),
                 "1|a&|2003-06-17 00:00:00\n2|NULL|2003-02-01 16:05:06\n-3|NULL|2001-02-03 00:00:00");
    }

    void rowsFollowLaterChangesToTheirTable() {
        const Scratch scratch;
        const Schema schema =
            scratch.import("CREATE TABLE a (x int, y int, z int); INSERT INTO a VALUES (0, 0, 0); DROP TABLE a;"
                           "CREATE TABLE a (x int, y int, z int); INSERT INTO a VALUES (1, 2, 3);"
                           "ALTER TABLE a DROP x, RENAME z TO x, ADD n int DEFAULT 9; ALTER TABLE a RENAME TO b;"
                           "INSERT INTO b VALUES (4, 5, 6);\nDELETE FROM b WHERE y = 4;");
        QCOMPARE(scratch.rows(schema, "b"), "2|3|9|1\n4|5|6|2");
        QCOMPARE(notesOf(schema), "2: DELETE is not applied to the rows of b\n");
    }

    void widensWhatDoesNotFitAndLosesNothing() {
        const Scratch scratch;
        const Schema schema =
            scratch.import("CREATE TABLE t (a smallint NOT NULL, b decimal(4,1), c date, d int, e text);\n"
                           "INSERT INTO t VALUES (1, 1.5, '2024-1-2', '007', 'a'),\n"
                           "(70000, 1.25, '0000-00-00', 'secret', '\xFF'),\n"
                           "(NULL, 2, NULL, 8, NULL), (1, 2, 3, 4, 5, 6),\n(1 + f(2), 1, 1, 1, 1);");
        QCOMPARE(outline(schema), "t(a integer, b decimal, c text, d text, e binary)");
        QCOMPARE(scratch.rows(schema, "t"),
                 "1|1.5|2024-1-2|007|0x61|1\n70000|1.25|0000-00-00|secret|0xff|2\nNULL|2|NULL|8|NULL|3");
        VERIFY_CONTAINS(notesOf(schema), "3: t.c is now text, since a value does not fit date");
        VERIFY_CONTAINS(notesOf(schema), "4: 2 rows of t left out");
        VERIFY_CONTAINS(notesOf(schema), "4: t.a is NOT NULL");
        QVERIFY(!notesOf(schema).contains("secret"));
    }

    void distrustsKeysThatTheRowsBreak() {
        const Scratch scratch;
        const Schema schema = scratch.import(
            "CREATE TABLE p (id int PRIMARY KEY, code varchar(5) UNIQUE, n int UNIQUE) ENGINE=InnoDB;"
            "CREATE TABLE c (id int PRIMARY KEY, p int REFERENCES p, code varchar(5) REFERENCES p (code));"
            "INSERT INTO p VALUES (2, 'a', NULL), (1, 'A', NULL); INSERT INTO c VALUES (1, 1, 'a '), (1, 3, NULL);");
        QCOMPARE(outline(schema), "p(id integer!, code text(5), n integer) key(id) index(code) unique(n)\n"
                                  "c(id integer!, p integer, code text(5)) index(id) (p)>p(id)? (code)>p(code)");
        QCOMPARE(schema.skipped.size(), 3U);
    }

    void leavesAFewSeedRowsOut() {
        const Scratch scratch;
        std::string script = "CREATE TABLE versions (v int); INSERT INTO versions VALUES (1);";
        for (int i = 0; i < 4; ++i)
            script += fmt::format("CREATE TABLE t{} (a int);", i);
        ImportOptions options = scratch.options();
        const Imported imported = importText(script, options);
        QVERIFY(!imported.hasRows && !imported.schema.tables[1].rows);
        VERIFY_CONTAINS(notesOf(imported.schema), "Only 1 of 5 tables");
        options.data = scratch.write("same.sql", script);
        QCOMPARE(scratch.rows(importText(script, options).schema, "versions"), "1|1");
    }

    void readsASqliteFileAndNeverReplacesOne() {
        const Scratch scratch;
        const auto file = scratch.path("shop.db");
        sqlite::Database(file, sqlite::Database::Mode::Write)
            .execute("CREATE TABLE t (id INTEGER PRIMARY KEY, n INTEGER, price NUMERIC(5,2), at DATETIME, loose, "
                     "mixed, twice AS (id * 2));"
                     "INSERT INTO t VALUES (1, 5, 0.1, 1700000000, 7, 7), (2, 'five', 3, NULL, 8, '007');");
        const Schema schema = importFile(file, scratch.options()).schema;
        QCOMPARE(
            outline(schema),
            "t(id bigint!+, n text, price decimal(5,2), at bigint, loose bigint, mixed text, twice bigint) key(id)");
        QCOMPARE(scratch.rows(schema, "t"), "1|5|0.10|1700000000|7|7|2\n2|five|3.00|NULL|8|007|4");
        VERIFY_CONTAINS(errorOf([&] { importFile(file, {.rowFile = file}); }), "would replace");
    }

    void readsCsvAsSpreadsheetsSaveIt() {
        const Scratch scratch;
        const QString expected = "1|a;\"b\", c|1234.50|2024-02-01\n2|NULL|-0.25|2024-01-31";
        for (const char* csv :
             {"id,note,price,day\n1,\"a;\"\"b\"\", c\",1234.5,2024-02-01\n2,,-.25,2024-01-31",
              "1,\"a;\"\"b\"\", c\",1234.5,2024-02-01\n2,\\N,-0.25,2024-01-31\n",
              "\xEF\xBB\xBFsep=;\r\nOrders;;;\r\n\r\n DAY ;ID;Note;Price\r\n01.02.2024;1;\"a;\"\"b\"\", "
              "c\";1.234,50\r\n;;;\r\n31.01.2024;2;;-0,25\r\n",
              "id\tnote\tprice\tday\t\r1\ta;\"b\", c\t$1,234.50\t2/1/2024\t\r2\tNULL\t(0.25)\t1/31/2024\t\r"}) {
            const Schema schema = withCsv(scratch, csv);
            QCOMPARE(notesOf(schema), "");
            QCOMPARE(scratch.rows(schema, "order_lines"), expected);
        }
    }

    void readsTypedCsvAndLeavesItsTotalOut() {
        const Scratch scratch;
        const Schema schema = withCsv(scratch, "id, note, price, day\n１,  a, 7.25-, 2024-01-31\nTotal, , -7.25, \n");
        QCOMPARE(scratch.rows(schema, "order_lines"), "1| a|-7.25|2024-01-31");
        VERIFY_CONTAINS(notesOf(schema), "3: A line of totals");
    }

    void refusesCsvThatCouldMeanTwoThings() {
        const Scratch scratch;
        const auto error = [&](const std::string& rows) {
            return errorOf([&] { withCsv(scratch, "id,note,price,day\n" + rows); });
        };
        VERIFY_CONTAINS(error("1,a,1,01/02/2024"), "line 2: the date 01/02/2024");
        VERIFY_CONTAINS(error("1,a,\"1,234\",2024-01-01"), "line 2: the number 1,234");
        VERIFY_CONTAINS(error("1,a,b,1,2024-01-01"), "line 2: it has 5 fields");
        VERIFY_CONTAINS(error("1,\"a,1,2024-01-01"), "line 2: a quote");
        VERIFY_CONTAINS(error("1,caf\xE9,1,2024-01-01"), "line 2: this is not UTF-8");
        VERIFY_CONTAINS(error("1,a,1,45322"), "line 2: 45322 in day");
        const Schema schema = withCsv(scratch, "1,caf\xE9,1,01/02/2024", [](ImportOptions& options) {
            options.encoding = "windows-1252";
            options.dateOrder = DateOrder::DayFirst;
        });
        QCOMPARE(scratch.rows(schema, "order_lines"), "1|café|1.00|2024-02-01");
    }

    void keepsTheOldRowsIfAnImportStops() {
        const Scratch scratch;
        const Schema old = scratch.import("CREATE TABLE t (a int); INSERT INTO t VALUES (1);");
        std::stop_source stop;
        const Progress progress{stop.get_token(), [&](std::string_view, double) { stop.request_stop(); }};
        QVERIFY_THROWS_EXCEPTION(
            Cancelled, importText("CREATE TABLE t (a int); INSERT INTO t VALUES (2);", scratch.options(), progress));
        QCOMPARE(scratch.rows(old, "t"), "1|1");
        QCOMPARE(std::distance(std::filesystem::directory_iterator(scratch.path("")), {}), 2);
    }

    void theRowFileOutlivesEditsOfTheSchema() {
        const Scratch scratch;
        Schema schema = scratch.import(
            "CREATE TABLE sqlite_t (a int, \"A\" text, _rowid_ int); INSERT INTO sqlite_t VALUES (5, 'x', 9);");
        auto& columns = schema.tables[0].columns;
        std::swap(columns[0], columns[2]);
        columns[2].type = {.kind = TypeKind::Decimal, .precision = 4, .scale = 1};
        columns.push_back({.name = "added"});
        schema.tables.push_back({.name = "new", .columns = {{.name = "a"}}});
        QCOMPARE(scratch.rows(schema, "sqlite_t"), "9|x|5.0|NULL|1");
        QCOMPARE(scratch.rows(schema, "new"), "");
        schema.tables[0].columns[1].type = {TypeKind::Integer};
        VERIFY_CONTAINS(errorOf([&] { scratch.rows(schema, "sqlite_t"); }), "sqlite_t.A holds values that do not fit");
    }

    void matchesAgreeWithAScanEvenFromInsideAVisitor() {
        std::mt19937 random(3);
        std::string script = "CREATE TABLE t (a text COLLATE NOCASE, b int);";
        for (int i = 0; i < 300; ++i)
            script += fmt::format("INSERT INTO t VALUES ('{}', {});", "aAbB"[random() % 4],
                                  random() % 9 ? std::to_string(random() % 20) : "NULL");
        const Scratch scratch;
        const Schema schema = scratch.import(script);
        const RowFile file(scratch.path("rows.sqlite"), schema);
        std::vector<Row> all;
        file.forEachRow(0, [&](const Row& row) { all.push_back(row); });
        QCOMPARE(file.rowCount(0), 300);
        file.forEachMatch(0, {1}, Row{int64_t{3}}, [&](const Row& outer) {
            std::vector<Row> expected;
            std::ranges::copy_if(all, std::back_inserter(expected), [&](const Row& row) {
                return sameName(displayText(row[0]), displayText(outer[0])) && row[1] == outer[1];
            });
            std::vector<Row> found;
            file.forEachMatch(0, {0, 1}, std::span(outer).first(2), [&](const Row& row) {
                found.push_back(row);
                file.forEachMatch(0, {1}, Row{int64_t{4}},
                                  [](const Row& inner) { QVERIFY(inner[1] == Value(int64_t{4})); });
            });
            QVERIFY(!found.empty() && found == expected);
        });
    }
};

QTEST_APPLESS_MAIN(SourceRowsTest)
#include "source_rows_test.moc"
