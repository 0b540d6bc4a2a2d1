#include "app/export/export.h"
#include "model/import/text.h"
#include "rules/advisor/advisor.h"
#include "tests/window/driver.h"
#include "tests/window/suites.h"

#include <QFile>
#include <QTest>

using namespace rowsmith;
using namespace rowsmith::ui;

namespace {

QString writeText(Driver& ui, const QString& name, const QByteArray& text) {
    QFile file(ui.path(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(text) != text.size())
        throw std::runtime_error("Could not write " + name.toStdString());
    return file.fileName();
}

void menu(Driver& ui, const QString& title, const QString& entry) {
    ui.click(title);
    ui.click(entry);
}

void pick(Driver& ui, const QString& shown, const QString& wanted) {
    ui.click(shown);
    ui.click(wanted);
}

const Table& tableNamed(Driver& ui, const char* name) {
    return ui.document().schema().tables.at(ui.document().schema().findTable(name).value());
}

void importShop(Driver& ui) {
    ui.session().files()->importText("CREATE TABLE customers (id int PRIMARY KEY, name text);"
                                     "CREATE TABLE shops (id int PRIMARY KEY);"
                                     "CREATE TABLE orders (id int PRIMARY KEY, customer_id int, shop_id int);");
    ui.settle();
}

} // namespace

class DialogsSuite : public QObject {
    Q_OBJECT

private slots:
    void anImportTakesQueriesAndRowCounts() {
        Driver ui;
        menu(ui, "&File", "Import with options…");
        ui.click("mainAction");
        QVERIFY(ui.shows("Choose the file that holds the schema."));
        ui.fill("Schema field", writeText(ui, "shop.sql", "CREATE TABLE t (id int PRIMARY KEY);"));
        ui.fill("Query file field", writeText(ui, "q.sql", "-- name: one\n-- rate: 7/s\nSELECT * FROM t;"));
        ui.fill("Row counts field", writeText(ui, "rows.txt", "t 5000\nunknown 3\n"));
        pick(ui, "Recognise it", "Oracle");
        ui.click("mainAction");
        QCOMPARE(ui.document().schema().dialect, Dialect::Oracle);
        QCOMPARE(tableNamed(ui, "t").rows, 5000);
        QCOMPARE(ui.document().project().workload->statements.at(0).rate, 7);
        QVERIFY(!ui.find("mainAction") && ui.shows("rows.txt, line 2"));
    }

    void theAdvisorOffersDesignsAndEdits() {
        Driver ui;
        ui.openExample("Bookshop");
        const double before = ui.document().assessment()->analysis.workloadMs;
        menu(ui, "&Design", "Suggest a design…");
        QVERIFY(ui.shows("Serves "));
        ui.click("budget0");
        ui.click("mainAction");
        QCOMPARE(ui.document().design().name, "advised");
        QVERIFY(ui.document().assessment()->analysis.workloadMs < before);
        ui.press(Qt::Key_Z, Qt::ControlModifier);

        const SuggestedEdit best = suggestEdits(ui.document().assessment()->analysis).at(0);
        menu(ui, "&Design", "Suggest a design…");
        ui.click("Next edits");
        ui.click(QString::fromStdString(best.title));
        QCOMPARE(ui.document().assessment()->analysis.workloadMs, best.workloadMs);
    }

    void aQueryFileJoinsTheWorkload() {
        Driver ui;
        importShop(ui);
        menu(ui, "&Source", "Load a query file or a log…");
        ui.fill("Query file field", ui.path("missing.sql"));
        ui.click("mainAction");
        QVERIFY(ui.item("dialogError").property("text").toString().contains("missing.sql"));
        ui.fill("Query file field", writeText(ui, "q.sql", "SELECT * FROM shops; SELECT * FROM orders;"));
        ui.click("mainAction");
        QVERIFY(ui.find("statement1"));
        ui.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(ui.find("writeQuery"));
    }

    void verifyListsWhatDiffers() {
        Driver ui;
        ui.openExample("bookshop");
        menu(ui, "&Source", "Sample size and seed…");
        ui.fill("Rows in all tables field", "1k");
        ui.click("mainAction");
        QCOMPARE(ui.session().sampleOptions().rows, 1000);
        menu(ui, "&Design", "Verify against SQL…");
        QVERIFY(ui.shows("No difference"));
        ui.click("closeDialog");
        ui.document().editDesign("lose rows", [](Design& design, const Layout&) {
            std::ranges::find(design.htables, "orders", &HTable::name)->key.parts = {{"customer_id"}};
        });
        menu(ui, "&Design", "Verify against SQL…");
        QVERIFY(ui.find("differs") && !ui.shows("No difference"));
    }

    void theSourceCanBeEditedAndEachEditUndone() {
        Driver ui({1500, 900});
        importShop(ui);
        const Project before = ui.document().project();
        menu(ui, "&Source", "Edit the source…");
        ui.click("mainAction");
        ui.fill("Table field", "notes");
        ui.click("Add a column");
        ui.fill("new_column type", "no such type");
        QVERIFY(ui.find("dialogError"));
        ui.fill("new_column type", "int");
        ui.fill("new_column name", "about");
        ui.fill("New key's columns field", "about");
        pick(ui, "Choose a table to add the foreign key", "shops");
        const Table& notes = tableNamed(ui, "notes");
        QCOMPARE(notes.columns.at(1).type.kind, TypeKind::Integer);
        QCOMPARE(notes.foreignKeys.at(0).columns, std::vector{1});
        QCOMPARE(ui.document().design().htables.size(), 4U);
        for (int step = 0; step < 6; ++step)
            ui.document().undo();
        ui.settle();
        QVERIFY(ui.document().project() == before);
    }

    void onlyTheTickedSuggestionsAreAdded() {
        Driver ui;
        importShop(ui);
        menu(ui, "&Source", "Suggest foreign keys…");
        ui.click("entry0");
        ui.click("Add 1 foreign key");
        QCOMPARE(tableNamed(ui, "orders").foreignKeys.size(), 1U);
    }

    void aNewerSourceIsShownBeforeItIsTaken() {
        Driver ui;
        importShop(ui);
        menu(ui, "&Source", "Import a newer version…");
        ui.fill("Schema field", writeText(ui, "v2.sql", "CREATE TABLE customers (id int PRIMARY KEY, phone text);"));
        ui.click("mainAction");
        QVERIFY(ui.shows("phone") && ui.find("removed"));
        QCOMPARE(ui.document().schema().tables.size(), 3U);
        ui.click("mainAction");
        QCOMPARE(ui.document().schema().tables.size(), 1U);
    }

    void sizesAndHardwareMoveTheEstimates() {
        Driver ui;
        ui.openExample("bookshop");
        const auto analysis = [&] { return ui.document().assessment()->analysis; };
        menu(ui, "&Source", "Sizes in production…");
        ui.fill("Rows field", "2.5M");
        QCOMPARE(tableNamed(ui, "customers").rows, 2'500'000);
        pick(ui, "id", "city");
        ui.fill("NULL, % field", "25");
        QCOMPARE(tableNamed(ui, "customers").columns[3].facts.nullShare, 0.25);
        ui.fill("NULL, % field", "250");
        QVERIFY(ui.shows("give a number from 0 to 100"));
        const double storage = analysis().storageBytes;
        ui.fill("Multiply the rows by field", "10");
        QVERIFY(analysis().storageBytes > 9 * storage);
        ui.click("closeDialog");

        const double time = analysis().workloadMs;
        menu(ui, "&Design", "The cluster's hardware…");
        ui.fill("Disk, MiB/s field", "5");
        QVERIFY(analysis().workloadMs > time);
        ui.click("mainAction");
        QVERIFY(ui.document().project().hardware == HardwareProfile{});
    }

    void oneClickAppliesAPattern() {
        Driver ui;
        ui.openExample("bookshop");
        const Design before = ui.document().design();
        ui.session().selection()->selectRelationship(*ui.document().schema().findTable("order_lines"), 0);
        ui.settle();
        ui.click("Compare ways to store it…");
        QVERIFY(ui.find("cheapest") && ui.find("In use"));
        ui.click("use one-family");
        QVERIFY(!ui.find("closeDialog") && ui.document().design() != before);
        ui.document().undo();
        QVERIFY(ui.document().design() == before);
    }

    void withNoWorkloadTheGuideAsks() {
        Driver ui;
        ui.openExample("bookshop");
        ui.document().edit("forget", [](Project& project) { project.workload = {}; });
        ui.session().selection()->selectRelationship(*ui.document().schema().findTable("order_lines"), 0);
        ui.settle();
        ui.click("Compare ways to store it…");
        QVERIFY(ui.find("suggested") && !ui.find("cheapest"));
    }

    void anExportWritesWhatItsPreviewShows() {
        Driver ui;
        ui.openExample("bookshop");
        ui.press(Qt::Key_E, Qt::ControlModifier);
        const QString script = ui.item("preview").property("text").toString();
        QVERIFY(script.contains("order_lines"));
        ui.fill("File field", ui.path("out.rb"));
        ui.click("mainAction");
        QCOMPARE(readFileBytes(ui.path("out.rb").toStdString()), script.toStdString());
        writeText(ui, "out.rb", "mine");
        ui.click("mainAction");
        QCOMPARE(readFileBytes(ui.path("out.rb").toStdString()), "mine");
        ui.click("Replace out.rb");
        QCOMPARE(readFileBytes(ui.path("out.rb").toStdString()), script.toStdString());

        for (const ExportFormat& format : exportFormats()) {
            ui.click(QString::fromStdString(format.title));
            if (const QQuickItem* picture = ui.find("picture"))
                waitUntil([&] { return picture->property("paintedWidth").toDouble() > 100; }, "the picture");
            else
                QVERIFY2(ui.shows("cannot be exported") || !ui.item("preview").property("text").toString().isEmpty(),
                         format.name.c_str());
        }
    }

    void aPasswordIsNeverShown() {
        Driver ui;
        ui.click("Live database");
        ui.fill("Host field", "db.invalid");
        ui.fill("Database field", "shop");
        ui.fill("Password field", "s3cret@/");
        // An unknown option is refused before anything connects.
        ui.fill("Options field", "colour=red");
        QVERIFY(!ui.item("Password field").property("displayText").toString().contains("s3cret"));
        ui.click("mainAction");
        QVERIFY(ui.shows("its options may be only"));
        ui.item("Password field").setVisible(false);
        QVERIFY(!ui.shows("s3cret"));
    }

    void aClusterIsNeverAssumed() {
        Driver ui;
        ui.openExample("bookshop");
        menu(ui, "&Design", "A real cluster…");
        for (const char* part : {"Verify", "Time the reads", "Fit the hardware"}) {
            ui.click(part);
            ui.click("mainAction");
            QVERIFY(ui.shows("Give the address"));
        }
    }

    void theReportAccountsForForeignKeys() {
        Driver ui;
        ui.openExample("bookshop");
        menu(ui, "&Design", "Conversion report…");
        ui.click("Foreign keys");
        QVERIFY(ui.find("the application's job"));
    }
};

std::unique_ptr<QObject> rowsmith::ui::dialogsSuite() {
    return std::make_unique<DialogsSuite>();
}

#include "dialogs_suite.moc"
