#include "model/import/logs/query_log.h"
#include "model/import/query_file.h"
#include "model/import/rows_file.h"
#include "model/wording.h"
#include "tests/import/import_support.h"

#include <QTest>
#include <fmt/core.h>

using namespace rowsmith;

namespace {

Schema shop() {
    return importText("CREATE TABLE orders (id int PRIMARY KEY, note text); CREATE TABLE \"order lines\" (id int)", {})
        .schema;
}

QString listing(const Workload& workload) {
    std::string text;
    for (const Statement& each : workload.statements) {
        text += fmt::format("{} {:g}/s{}{}: {}\n", each.name, each.rate,
                            each.sourceMs ? fmt::format(" {:g}ms", *each.sourceMs) : "",
                            each.transaction.empty() ? "" : " in " + each.transaction, each.sql);
    }
    return QString::fromStdString(text);
}

QString logged(const std::string& text, std::optional<double> seconds = {}) {
    const QueryLog log = readQueryLog({.text = text}, shop(), seconds);
    return listing(log.workload) + QString::fromStdString(joined({log.notes.begin() + 1, log.notes.end()}, "\n"));
}

} // namespace

class WorkloadFilesTest : public QObject {
    Q_OBJECT

private slots:
    void readsQueryFiles() {
        const Workload workload = readQueryText(
            "\xEF\xBB\xBF-- Some prose; it's ignored.\r\n--Name: one :many\r\n-- RATE: 1,200 / min\r\n"
            "SELECT ';'\r\nFROM t\r\n-- name: two\r\n-- transaction: t\r\nUPDATE t SET a = 1; -- rate: 2\r\n"
            "SELECT 3\r\nGO\r\n-- rate: 5/s\r\nBEGIN; DELETE FROM t; DELETE FROM u; COMMIT; SELECT 6");
        QCOMPARE(listing(workload),
                 "one 20/s: SELECT ';'\nFROM t\ntwo 2/s in t: UPDATE t SET a = 1\nq3 1/s: SELECT 3\n"
                 "q4 5/s in transaction_1: DELETE FROM t\nq5 5/s in transaction_1: DELETE FROM u\nq6 1/s: SELECT 6\n");
    }

    void namesTheLineOfAFaultInAQueryFile() {
        VERIFY_CONTAINS(errorOf([] { readQueryText("\n-- rate: often\nSELECT 1"); }),
                        "line 2: \"often\" is not a rate");
        VERIFY_CONTAINS(errorOf([] { readQueryText("-- rate: -1/s\nSELECT 1"); }), "not a rate");
        VERIFY_CONTAINS(errorOf([] { readQueryText("-- name: a\nSELECT 1;\n-- name: a\nSELECT 2"); }),
                        "line 3: another statement");
        VERIFY_CONTAINS(errorOf([] { readQueryText("SELECT 1;\nSELECT 'a"); }), "line 2: a quote");
    }

    void readsRowsFiles() {
        for (const char* text :
             {"orders\t2000000\norder lines\t1500", "orders 2,000,000 exact\n\nOrder_Lines  1.5k\n",
              "orders,2,000,000\norder lines,1,500",
              "Sizes;;\r\nRows;Note;Table\r\n2.000.000;a, b;public.ORDERS\r\n;;\r\n1 500;;\"order lines\"\r\n",
              "table,rows\norders,2E+06\norder lines,\"1,500\"",
              " relname | n_live_tup\n---------+----\n orders | 2000000\n order lines | 1500\n(2 rows)"}) {
            Schema schema = shop();
            QVERIFY2(readRowsText(text, schema).empty(), text);
            QVERIFY2(schema.tables[0].rows == 2e6 && schema.tables[1].rows == 1500, text);
        }
        Schema schema = shop();
        QCOMPARE(readRowsText("orders 5\nother 7", schema).at(0).line, 2);
        QVERIFY(!schema.tables[1].rows);
        VERIFY_CONTAINS(errorOf([&] { readRowsText("orders,6\norder lines,many", schema); }), "line 2: \"many\"");
        VERIFY_CONTAINS(errorOf([&] { readRowsText("orders,6\norders,7", schema); }), "line 2");
        QCOMPARE(schema.tables[0].rows, 5);
    }

    void readsPostgresLogs() {
        QCOMPARE(
            logged("2024-01-31 09:00:00.000 UTC [7] LOG:  statement: BEGIN\n"
                   "2024-01-31 09:00:01.000 UTC [7] LOG:  duration: 9 ms  bind a: DELETE FROM orders WHERE id = $1\n"
                   "2024-01-31 09:00:01.000 UTC [7] LOG:  duration: 1.5 ms  execute a: DELETE FROM orders\n\tWHERE id "
                   "= $1\n"
                   "2024-01-31 09:00:01.000 UTC [7] DETAIL:  parameters: $1 = 'LOG:  statement: \n\tann'\n"
                   "2024-01-31 09:00:02.000 UTC [7] LOG:  statement: INSERT INTO orders VALUES (1, 'ann'); \n"
                   "2024-01-31 09:00:02.000 UTC [8] LOG:  statement: SELECT * FROM pg_class; SELECT 1; SELECT * FROM "
                   "other\n"
                   "2024-01-31 09:00:02.000 UTC [7] LOG:  duration: 4.0 ms\n"
                   "2024-01-31 09:00:03.000 UTC [8] STATEMENT:  SELECT * FROM orders\n"
                   "2024-01-31 09:00:04.000 UTC [7] LOG:  statement: COMMIT\n"),
            "insert_orders 0.25/s 4ms in transaction_1: INSERT INTO orders VALUES ($1, $2)\n"
            "delete_orders_by_id 0.25/s 1.5ms in transaction_1: DELETE FROM orders WHERE id = $1\n"
            "Set aside 2 executions for transactions, sessions and upkeep.\nSet aside 1 execution on no table.\n"
            "Set aside 1 execution on tables that the schema does not have.\nSet aside 1 execution on the server's own "
            "catalog.");
        const QString expected = "select_orders_by_note 0.5/s 2ms: SELECT * FROM \"orders\" WHERE note = $1\n";
        QCOMPARE(logged("2024-01-31 09:00:00 UTC,\"u\",\"d\",7,,s,1,\"SELECT\",,,0,LOG,00000,"
                        "\"duration: 2 ms  statement: SELECT * FROM \"\"orders\"\"\nWHERE note = 'a,b'\",,\n",
                        2),
                 expected);
        QCOMPARE(
            logged("{\"timestamp\":\"2024-01-31 09:00:00.000 UTC\",\"pid\":7,\"error_severity\":\"LOG\",\"message\":"
                   "\"duration: 2 ms  statement: SELECT * FROM \\\"orders\\\"\\nWHERE note = 'a'\"}\n",
                   2),
            expected);
    }

    void needsASpanForStatementStatistics() {
        const std::string csv =
            "Calls;Query;total_exec_time\n600;SELECT id FROM orders;1,5\n600;select id from orders;4,5\n";
        QVERIFY_THROWS_EXCEPTION(SpanNeeded, logged(csv));
        QCOMPARE(logged(csv, 60), "select_orders 20/s 0.005ms: SELECT id FROM orders\n");
    }

    void readsMySqlLogs() {
        const std::string banner =
            "mysqld, Version: 8.0. started with:\nTcp port: 3306\nTime                 Id Command    Argument\n";
        QCOMPARE(
            logged(
                banner +
                "# Time: 240131  9:00:00\n# User@Host: a[a] @ b []  Id:     3\n# Query_time: 0.5  Lock_time: 0\n"
                "use shop;\nSET timestamp=1000;\nUPDATE `orders`\nSET note = \"ann's\";\n" +
                banner +
                "# User@Host: a[a] @ b []\n# Query_time: 1.5\nSET timestamp=1004;\nupdate orders set note = 'b\\'';\n"
                "# User@Host: a[a] @ b []\n# Query_time: 0\nSET timestamp=1004;\n# administrator command: Quit;\n"),
            "update_orders 0.5/s 1000ms: UPDATE `orders` SET note = $1\n");
        QCOMPARE(logged(banner +
                        "240131  9:00:00\t    5 Connect\troot@localhost on shop\n\t\t    5 Prepare\tSELECT * FROM "
                        "orders WHERE id IN (?)\n"
                        "\t\t    5 Execute\tSELECT * FROM orders WHERE id IN (1)\n\t\t    5 Query\tSELECT *\n FROM "
                        "orders WHERE id IN (1,2,3)\n"
                        "2024-01-31T09:00:03.000000Z\t    5 Query\tSELECT * FROM orders WHERE id IN (1,2)\n"),
                 "select_orders_by_id 1/s: SELECT * FROM orders WHERE id IN ($1,$2)\n");
        VERIFY_CONTAINS(errorOf([] { logged("SELECT 1;"); }), "not a log");
    }
};

QTEST_APPLESS_MAIN(WorkloadFilesTest)
#include "workload_files_test.moc"
