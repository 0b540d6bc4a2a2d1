#include "app/window/dialogs/dialog_model.h"
#include "tests/window/driver.h"
#include "tests/window/suites.h"

#include <QTest>

using namespace rowsmith;
using namespace rowsmith::ui;

namespace {

using Names = std::vector<std::string>;

constexpr const char* search = "search index";
constexpr const char* sql = "stays in SQL";

bool hasHTable(Driver& ui, const std::string& name) {
    return std::ranges::count(ui.document().design().htables, name, &HTable::name) > 0;
}

void dropOnStrip(Driver& ui, QPoint from, const QString& strip) {
    ui.hold(from, ui.centreOf("designCanvas"));
    ui.moveTo(ui.centreOf(strip));
    ui.release();
}

} // namespace

class OutsideSuite : public QObject {
    Q_OBJECT

private slots:
    void aBeginnerSeesNoneOfIt() {
        Bookshop ui;
        QVERIFY(ui.design().rectOf(search).isEmpty() && ui.design().rectOf(sql).isEmpty());
        ui.hold(ui.table("books"), ui.centreOf("designCanvas"));
        QVERIFY(!ui.find("outsideStrip"));
        ui.press(Qt::Key_Escape);
        ui.release();
        QVERIFY(!ui.find("Keep in SQL"));
        ui.click("showOutside");
        QVERIFY(ui.design().boundingRect().contains(ui.design().rectOf(search)));
        QVERIFY(ui.find("Keep in SQL"));
    }

    void theHardwareListsTheOtherServersOnceAndOnlyIfWanted() {
        Bookshop ui;
        for (const int wanted : {0, 1}) {
            ui.session().setOutsideWanted(wanted == 1);
            DialogModel dialog;
            dialog.setSession(&ui.session());
            dialog.start("hardware");
            const auto isSearch = [](const QVariantMap& line) { return line["label"] == "A search"; };
            QCOMPARE(std::ranges::count_if(dialog.form()->rows(), isSearch), wanted);
        }
    }

    void columnsGoIntoASearchIndexAndOut() {
        Bookshop ui;
        const Project before = ui.document().project();
        ui.click("showOutside");
        ui.carry(ui.table("customers", "name"), search);
        QVERIFY(ui.shows("Make a search index of customers by name") && ui.shows("Storage (estimated): "));
        ui.release();
        ui.drop(ui.table("customers", "city"), search, "customers");
        QCOMPARE(ui.document().design().searchIndexes.at(0).columns, (Names{"name", "city"}));
        QCOMPARE(ui.session().selection()->kind(), Selection::Kind::SearchIndex);

        ui.carry(ui.table("books", "title"), search, "customers");
        QVERIFY(ui.shows("holds the columns of one table"));
        ui.release();
        // The design has one now, so it stays in sight.
        ui.click("showOutside");
        dropOnStrip(ui, ui.table("books", "title"), "outsideStrip");
        QCOMPARE(ui.document().design().searchIndexes.at(1).table, "books");

        dropOnStrip(ui, ui.htable(search, "customers.name"), "canvasStrip");
        QCOMPARE(ui.document().design().searchIndexes.at(0).columns, Names{"city"});
        dropOnStrip(ui, ui.htable(search, "customers.city"), "canvasStrip");
        QCOMPARE(ui.document().design().searchIndexes.size(), 1U);
        for (int step = 0; step < 5; ++step)
            ui.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(ui.document().project() == before);
    }

    void aTableStaysInSqlAndComesBack() {
        Bookshop ui;
        ui.click("showOutside");
        ui.carry(ui.table("authors", "name"), sql);
        QVERIFY(ui.shows("A table stays in SQL as a whole"));
        ui.release();
        ui.drop(ui.table("authors"), sql);
        dropOnStrip(ui, ui.htable("order_lines"), "outsideStrip");
        QCOMPARE(ui.document().design().relational, (Names{"authors", "order_lines"}));
        QVERIFY(!hasHTable(ui, "authors") && !hasHTable(ui, "order_lines"));
        QCOMPARE(ui.document().assessment()->findings.errors, 0);
        QCOMPARE(ui.session().selection()->relatedTables().size(), 2U);

        dropOnStrip(ui, ui.htable(sql, "authors"), "canvasStrip");
        ui.drop(ui.htable(sql, "order_lines"), "orders", "d");
        QCOMPARE(ui.document().design().relational, Names{});
        QVERIFY(hasHTable(ui, "authors") && !hasHTable(ui, "order_lines"));
        QCOMPARE(ui.document().assessment()->findings.errors, 0);
    }

    void keysMenusAndTheInspectorDoTheSame() {
        Bookshop ui;
        ui.click(ui.table("customers", "name"));
        ui.press(Qt::Key_F, Qt::ControlModifier | Qt::ShiftModifier);
        ui.click("Add a column");
        ui.click("city");
        ui.fill("Name field", "no good");
        QVERIFY(ui.shows("a name that Solr refuses"));
        ui.fill("Name field", "people");
        QVERIFY((ui.document().design().searchIndexes ==
                 std::vector<SearchIndex>{{"customers", {"name", "city"}, "people"}}));

        ui.click(ui.table("customers", "city"), {}, Qt::RightButton);
        QCOMPARE(ui.session().selection()->relatedSearchIndexes(), std::set{0});
        ui.click("Take it out of people");
        QCOMPARE(ui.document().design().searchIndexes.at(0).columns, Names{"name"});

        ui.click(ui.table("reviews"));
        ui.press(Qt::Key_Return);
        ui.click("Keep reviews in SQL");
        ui.click("Apply");
        ui.click(ui.table("authors"));
        ui.press(Qt::Key_R, Qt::ControlModifier | Qt::ShiftModifier);
        ui.click(ui.htable(sql, "reviews"));
        ui.click("Move to HBase");
        QCOMPARE(ui.document().design().relational, Names{"authors"});

        ui.click(ui.htable(sql));
        ui.press(Qt::Key_Left);
        ui.press(Qt::Key_Delete);
        QVERIFY(ui.document().design().searchIndexes.empty());
    }

    void aFindingJumpsToItsSearchIndex() {
        Bookshop ui;
        ui.document().editDesign(
            "break", [](Design& design, const Layout&) { design.searchIndexes = {{"books", {"title", "blurb"}}}; });
        ui.settle();
        ui.click("finding0");
        QCOMPARE(ui.session().selection()->subject().searchIndex, 0);
        QVERIFY(ui.design().boundingRect().contains(ui.design().rectOf(search, "books")));
        ui.click("Delete: blurb");
        QCOMPARE(ui.document().assessment()->findings.errors, 0);
    }
};

std::unique_ptr<QObject> rowsmith::ui::outsideSuite() {
    return std::make_unique<OutsideSuite>();
}

#include "outside_suite.moc"
