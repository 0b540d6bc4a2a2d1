#include "app/window/costs/sql_words.h"
#include "tests/window/driver.h"
#include "tests/window/suites.h"

#include <QTest>

using namespace rowsmith;
using namespace rowsmith::ui;

namespace {

const std::vector<Statement>& statements(Driver& ui) {
    return ui.document().project().workload->statements;
}

QString textOf(Driver& ui, const QString& name) {
    return ui.item(name).property("text").toString();
}

void writeSql(Driver& ui, const QString& sql) {
    ui.click("sql");
    ui.press(Qt::Key_A, Qt::ControlModifier);
    ui.type(sql);
    ui.press(Qt::Key_Return, Qt::ControlModifier);
}

void editHTable(Driver& ui, const std::string& name, const std::function<void(HTable&)>& change) {
    ui.document().editDesign("edit", [&](Design& design, const Layout&) {
        change(*std::ranges::find(design.htables, name, &HTable::name));
    });
    ui.settle();
}

QVariantList resultRows(Driver& ui) {
    return ui.item("resultRows").property("model").toList();
}

/// Of the page "Queries", "Compare" or "Store", on a small sample.
void open(Driver& ui, const QString& example, const QString& page) {
    ui.openExample(example);
    ui.session().setSampleOptions({.rows = 4000});
    ui.click(page + "Tab");
}

} // namespace

class CostsSuite : public QObject {
    Q_OBJECT

private slots:
    void aBetterKeyKeepsTheRowsAndLowersTheMeasuredCost() {
        Driver ui;
        open(ui, "bookshop", "Queries");
        QVERIFY(ui.shows("FULL SCAN"));
        const QString before = textOf(ui, "runSummary");
        ui.click("RowsView");
        const QVariantList rows = resultRows(ui);
        QVERIFY(!rows.empty());

        editHTable(ui, "orders", [](HTable& htable) { htable.key.parts = {{"customer_id"}, {"id"}}; });
        QCOMPARE(resultRows(ui), rows);
        QVERIFY(textOf(ui, "runSummary") != before);
        QVERIFY(ui.shows("was " + before.section(' ', 1, 1)));
        ui.click("PlanView");
        QVERIFY(ui.shows("RANGE SCAN") && !ui.shows("FULL SCAN"));
        ui.click("CostView");
        QVERIFY(ui.shows("Rows scanned") && ui.shows("Estimated in production"));
        ui.click("BlocksView");
        QVERIFY(ui.shows("read 1 of 1 region"));
    }

    void theStripSaysWhyARegionWasSkipped() {
        Driver ui;
        open(ui, "bookshop", "Queries");
        editHTable(ui, "customers", [](HTable& htable) { htable.key.salt.buckets = 2; });
        ui.click("statement3");
        ui.click("BlocksView");
        QVERIFY(ui.shows("read 1 of 2 regions"));
        QVERIFY(ui.shows("skipped: the keys lie in other regions"));
    }

    void parametersCanBeTypedAndDrawnAgain() {
        Driver ui;
        open(ui, "bookshop", "Queries");
        ui.click("RowsView");
        const QString drawn = textOf(ui, ":customer");
        ui.fill(":customer", "-5");
        QVERIFY(ui.shows("No row matches"));
        ui.fill(":customer", "five");
        QVERIFY(ui.shows("\"five\" is not of type bigint"));
        ui.click("Draw other values from the sample");
        QVERIFY(textOf(ui, ":customer") != drawn);
        QVERIFY(!resultRows(ui).empty());
    }

    void everyChangeOfTheWorkloadCanBeUndone() {
        Driver ui;
        open(ui, "bookshop", "Queries");
        const Project before = ui.document().project();
        ui.click("addQuery");
        QVERIFY(textOf(ui, "runSummary").startsWith("Scanned 1 row to return 1"));
        writeSql(ui, "SELECT count(*), '<b>' FROM authors");
        ui.fill("statementName", "BOOK_PAGE");
        QVERIFY(ui.shows("Another statement is named"));
        ui.fill("statementName", "authors");
        ui.fill("statementRate", "3 per day");
        QCOMPARE(textOf(ui, "statementRate"), "3/day");
        ui.document().undo();
        ui.fill("statementRate", "120/min");
        QVERIFY(statements(ui).back() == (Statement{"authors", "SELECT count(*), '<b>' FROM authors", 2}));
        ui.click("statement0");
        ui.press(Qt::Key_Delete);
        QCOMPARE(statements(ui).front().name, "book_page");
        for (int step = 0; step < 5; ++step)
            ui.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(ui.document().project() == before);
    }

    void typingIsKeptWhenAnotherStatementIsChosen() {
        Driver ui;
        open(ui, "bookshop", "Queries");
        const std::string second = statements(ui)[1].sql;
        ui.click("sql");
        ui.press(Qt::Key_A, Qt::ControlModifier);
        ui.type("SELECT 1");
        ui.session().selection()->select({.statement = 1});
        QCOMPARE(statements(ui)[0].sql, "SELECT 1");
        QCOMPARE(statements(ui)[1].sql, second);
        QCOMPARE(textOf(ui, "sql").toStdString(), second);
    }

    void theEditorCompletesAndMarksMistakes() {
        Driver ui;
        open(ui, "bookshop", "Queries");
        writeSql(ui, "SELECT titel FROM books b");
        waitUntil([&] { return ui.find("sqlError") != nullptr; }, "the mistake's message");
        QVERIFY(textOf(ui, "sqlError").contains("title"));
        ui.settle();
        ui.settle();
        ui.click("sqlError");
        QCOMPARE(ui.item("sql").property("cursorPosition").toInt(), 7);

        ui.press(Qt::Key_End);
        ui.type(" WHERE b.au");
        ui.press(Qt::Key_Tab);
        QCOMPARE(textOf(ui, "sql"), "SELECT titel FROM books b WHERE b.author_id");
    }

    void completionsFitTheirPlace() {
        const Schema schema{.tables = {{.name = "order", .columns = {{"id"}, {"unit \"price\""}}},
                                       {.name = "owners", .columns = {{"name"}}}}};
        const auto offered = [&](std::string sql) {
            const size_t cursor = sql.find('|');
            QStringList texts;
            for (const Completion& each : completeSql(schema, sql.erase(cursor, 1), cursor).choices)
                texts << QString::fromStdString(each.text);
            return texts;
        };
        QCOMPARE(offered("SELECT * FROM o|"), (QStringList{"\"order\"", "owners"}));
        QCOMPARE(offered("SELECT o.| FROM \"order\" AS o, owners w"), (QStringList{"id", "\"unit \"\"price\"\"\""}));
        QCOMPARE(offered("SELECT 'é', NA| FROM owners"), QStringList{"name"});
        QCOMPARE(offered("sel|"), QStringList{"SELECT"});
        for (const char* quiet : {"SELECT 'na|' FROM owners", "SELECT :na| FROM owners", "-- sel|"})
            QCOMPARE(offered(quiet), QStringList());
    }

    void selectingATableMarksItsStatements() {
        Driver ui;
        open(ui, "bookshop", "Queries");
        ui.click(ui.table("authors"));
        QVERIFY(ui.find("touched1") && !ui.find("touched0") && !ui.find("touched2"));
    }

    void aLongRunCanBeStopped() {
        Driver ui;
        open(ui, "bookshop", "Queries");
        ui.session().setSampleOptions({.rows = SampleOptions::mostRows});
        waitUntil([&] { return ui.find("Stop") != nullptr; }, "the Stop button");
        ui.window().grabWindow();
        QTest::mouseClick(&ui.window(), Qt::LeftButton, {}, ui.centreOf("Stop"));
        ui.settle();
        QVERIFY(textOf(ui, "runSummary").startsWith("Stopped"));
    }

    void designsStandSideBySide() {
        Driver ui;
        open(ui, "bookshop", "Compare");
        ui.click("Add a design");
        ui.click("A copy of this design");
        editHTable(ui, "orders", [](HTable& htable) { htable.key.parts = {{"customer_id"}, {"id"}}; });
        const QVariantList bars = ui.item("compared order_history").property("row").toMap()["bars"].toList();
        QCOMPARE(bars.size(), 2);
        QCOMPARE(bars[0].toMap()["share"].toDouble(), 1.0);
        QVERIFY(bars[1].toMap()["share"].toDouble() < 0.01 && bars[1].toMap()["best"].toBool());
        ui.click("design mirror");
        QCOMPARE(ui.document().project().currentDesign, 0);
        ui.click("compared book_page");
        QCOMPARE(textOf(ui, "statementName"), "book_page");
    }

    void costPerformanceFollowsThePrices() {
        Driver ui;
        open(ui, "bookshop", "Compare");
        QVERIFY(!ui.find("editPrices") && !ui.find("compared Ratio"));
        ui.click("Add a design");
        ui.click("A copy of this design");
        editHTable(ui, "orders", [](HTable& htable) { htable.key.parts = {{"customer_id"}, {"id"}}; });
        ui.click("Cost-performanceView");
        QVERIFY(textOf(ui, "compareVerdict")
                    .startsWith(QString::fromStdString(ui.document().design().name) + " gives the most"));
        ui.click("compared Cost of ownership");
        const auto software = [&] { return ui.item("compared Software").property("detail").toString(); };
        QCOMPARE(software(), "0; 0");
        ui.click("editPrices");
        ui.click("Staff and software");
        ui.fill("HBase software field", "-1");
        QVERIFY(ui.find("dialogError"));
        ui.fill("HBase software field", "2k");
        ui.click("closeDialog");
        QCOMPARE(ui.document().project().prices.hbaseSoftware, 2000);
        QVERIFY(!software().startsWith("0"));
        ui.document().undo();
        ui.settle();
        QCOMPARE(software(), "0; 0");
    }

    void thePlanSaysWhatEachSideSends() {
        Driver ui;
        open(ui, "bookshop", "Queries");
        ui.document().editDesign("split up", [](Design& design, const Layout&) {
            std::erase_if(design.htables, [](const HTable& htable) { return htable.name == "authors"; });
            design.relational = {"authors"};
            design.searchIndexes = {{"books", {"title"}}};
        });
        ui.click("Make the panel taller");
        writeSql(ui, "SELECT b.title, a.name FROM books b JOIN authors a ON a.id = b.author_id WHERE b.title LIKE '%' "
                     "|| :word || '%' LIMIT 20");
        QVERIFY(ui.shows("SEARCH") && ui.shows("books_search"));
        QVERIFY(textOf(ui, "pushedSql").startsWith("SELECT id, name FROM authors WHERE id IN"));
        QVERIFY(ui.shows("Search: ") && ui.shows("SQL: ") && ui.shows("HBase: "));
        const QString answer = textOf(ui, "runSummary").section(' ', 5, 5);
        QVERIFY(
            ui.item("step3").parentItem()->property("modelData").toMap()["rows"].toString().endsWith("→ " + answer));
        ui.click("CodeView");
        QVERIFY(textOf(ui, "javaCode").contains("orderHistory(") && textOf(ui, "javaCode").contains("SqlRead"));
        ui.click("CostView");
        QVERIFY(ui.shows("Keys found") && ui.shows("SQL bytes"));
        ui.click("StoreTab");
        QVERIFY(ui.find("stored books_search") && ui.find("stored authors"));
        ui.click("stored books");
        QVERIFY(textOf(ui, "Reads verdict").contains("region"));
    }

    void aStatementStandsBesideItsJavaMethod() {
        Driver ui;
        open(ui, "bookshop", "Queries");
        ui.click("CodeView");
        QVERIFY(textOf(ui, "javaCode").contains(" orderHistory("));
        ui.click("Make the panel taller");
        ui.click("statement1");
        QVERIFY(textOf(ui, "javaCode").contains(" bookPage("));
        QCOMPARE(textOf(ui, "sqlCode").toStdString(), statements(ui)[1].sql);
    }

    void aSaltCuresAHotspot() {
        Driver ui;
        open(ui, "sensors", "Store");
        ui.click("stored readings");
        QVERIFY2(textOf(ui, "Writes verdict").endsWith("takes 100%"), qPrintable(textOf(ui, "Writes verdict")));
        ui.click("addSalt");
        QVERIFY(ui.shows("was 100%") && !ui.find("addSalt"));
        const QString verdict = textOf(ui, "Writes verdict");
        QVERIFY2(verdict.startsWith("no region over") && verdict.right(3).left(2).toInt() < 20, qPrintable(verdict));
    }

    void theStoreWritesFlushesCompactsAndSplits() {
        Driver ui;
        open(ui, "sensors", "Store");
        ui.click("RegionsView");
        ui.click("Write");
        const auto holds = [&](const QString& box) { return ui.item(box).property("part").toMap()["text"].toString(); };
        QCOMPARE(holds("log0"), "200 rows");
        QCOMPARE(holds("memStore0"), "200 cells");
        ui.click("Crash");
        QVERIFY(ui.shows("got 200 rows back from the log"));
        QCOMPARE(holds("memStore0"), "200 cells");
        ui.click("Flush");
        QVERIFY(ui.shows("1 file became 2"));
        QCOMPARE(holds("log0"), "empty");
        QCOMPARE(holds("memStore0"), "empty");
        QCOMPARE(ui.item("logHeading").property("figure"), "0 B");
        ui.click("Compact");
        QVERIFY(ui.shows("Merged 2 files into 1, and dropped 200 cells"));
        ui.click("Split");
        QVERIFY(ui.find("region1"));
        ui.click("Load the sample afresh");
        QVERIFY(ui.find("region0") && !ui.find("region1"));

        ui.click("ConsoleView");
        ui.fill("command", "put 'sites', 'mine', 'd:x', 'hello'");
        ui.fill("command", "get 'sites', 'mine'");
        QVERIFY(textOf(ui, "transcript").contains("value=hello"));
        ui.fill("command", "scan 'nothing'");
        QVERIFY(textOf(ui, "transcript").section('\n', -1).contains("nothing"));
    }

    void thePagesOutliveAnEmptyDesignAndAnotherProject() {
        Driver ui;
        open(ui, "bookshop", "Queries");
        ui.document().editDesign("empty", [](Design& design, const Layout&) { design.htables.clear(); });
        ui.settle();
        QVERIFY(ui.shows("It cannot run"));
        ui.press(Qt::Key_3, Qt::ControlModifier);
        QVERIFY(ui.shows("5 statements cannot run"));
        ui.click("StoreTab");
        QVERIFY(ui.shows("Nothing is stored yet"));
        ui.document().undo();
        ui.document().markSaved(ui.document().project(), {});
        ui.session().files()->importText("CREATE TABLE \"a b\" (\"from\" int PRIMARY KEY)");
        ui.settle();
        QVERIFY(ui.find("stored a_b"));
        ui.click("QueriesTab");
        ui.click("writeQuery");
        QVERIFY(textOf(ui, "runSummary").startsWith("Scanned 1 row to return 1"));
    }
};

std::unique_ptr<QObject> rowsmith::ui::costsSuite() {
    return std::make_unique<CostsSuite>();
}

#include "costs_suite.moc"
